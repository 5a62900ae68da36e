from sevenstud.cli import main

main()
