"""`python -m handscore`."""

from handscore.cli import main

if __name__ == "__main__":
    main()
