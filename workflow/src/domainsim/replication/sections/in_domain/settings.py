"""What this section uses whatever the config says."""

#: Table 3.9 has these beside the measures of Table 3.3. Its rule reads this too, to watch the measures' code.
IN_DOMAIN_MEASURES = ("skew:0.01", "skew:0.05", "skew:0.1")
