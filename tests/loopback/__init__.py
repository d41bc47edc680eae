"""A Discord on 127.0.0.1, for running the unmodified bot as a process of its own.

    async with Server(Canned(), latency=0.1) as server:
        bot = await start_bot(server.port, database, log_file, ADUT_PACE_SECONDS="0")
        await server.gateway.connected.wait()
        server.gateway.dispatch("INTERACTION_CREATE", payload)

`start_bot` runs `python -m tests.loopback.launch PORT`, which is `adut run` pointed at that port.

| Part | Job |
|---|---|
| `server.Server` | HTTP and latency. `statuses` and `requests` count its replies and what was asked |
| `gateway.Gateway` | Sessions: `dispatch` an event, `drop` the connection, `connected` |
| `limits.RateLimits` | Discord's limits and their headers. `refusals` counts 429s by limit |
| `faults.Faults` | Errors, lost replies and late arrivals, at random. Off unless given to the server |
| `calls.World` | What answers a request. `canned.Canned` is cheap, and meant to be extended; \
`simulated.Simulated` keeps real messages in simcord's backend |
"""
