import sys

from conflict_tui.core.errors import ConflictError


def main() -> None:
    try:
        from conflict_tui.training.commands import parser
    except ModuleNotFoundError as error:
        sys.exit(f"Training needs {error.name}: in a checkout, pip install '.[train]'")
    args = parser().parse_args()
    try:
        args.run(args)
    except (ConflictError, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
