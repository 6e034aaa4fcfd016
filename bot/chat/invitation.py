"""The link that adds Keryx to a server, with just the permissions that it uses."""

import discord

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    pin_messages=True,
)


def invite_link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=PERMISSIONS)
