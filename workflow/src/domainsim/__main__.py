from domainsim.cli.main import main

main()
