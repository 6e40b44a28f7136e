"""Statistics on trial tables."""
