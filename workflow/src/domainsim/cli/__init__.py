"""The `domainsim` command."""
