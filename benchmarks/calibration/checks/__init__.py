"""Every module here is loaded, and each function marked with `harness.check` joins the suite."""
