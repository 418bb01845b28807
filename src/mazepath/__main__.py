from mazepath.cli import main

raise SystemExit(main())
