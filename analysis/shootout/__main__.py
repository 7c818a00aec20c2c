from shootout.cli import main

main()
