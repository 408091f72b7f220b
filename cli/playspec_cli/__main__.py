from playspec_cli.main import main

main()
