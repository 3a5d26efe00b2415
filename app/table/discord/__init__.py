"""Posts what the TV may see to a campaign's Discord webhook."""
