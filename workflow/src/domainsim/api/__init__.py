"""A function and a result object for each command. The public ones are those that `domainsim` exports."""
