from stormtable.site.cli import main

raise SystemExit(main())
