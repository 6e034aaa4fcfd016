"""The link that adds Keryx to a server, with just the permissions that it uses."""

import discord

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    attach_files=True,
    pin_messages=True,
)


def invite_link(application: int, server: int | None = None) -> str:
    """For a server that Keryx is already on, it grants whatever is missing."""
    guild = discord.Object(server) if server else discord.utils.MISSING
    return discord.utils.oauth_url(application, permissions=PERMISSIONS, guild=guild)
