behaviours:
  Demo.Tank:
    syncVars: {health: int}
