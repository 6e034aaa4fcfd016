"""The board page: a thin front on the table, served by the bot's own process."""
