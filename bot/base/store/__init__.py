"""SQLite: the connection, the migrations, backups, and what players and servers have chosen."""
