"""The `apollo` command. A module is one command or group, and imports its work only when it runs."""
