from conflab.cli import main

main()
