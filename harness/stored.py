"""A whole store as one JSON file, and the shape of the records in it."""

import json
from pathlib import Path

import msgspec

from wordline.engine.phone import Phone
from wordline.engine.table import Table
from wordline.games import GAMES
from wordline.store.kinds import HOUR, kinds_for

FOLDER = Path(__file__).parent.parent / "tests" / "stored_states"
KINDS = {kind.name: kind for kind in kinds_for(GAMES)}
# A folder is named for the highest version in it, and holds each kind as it was at that time.
LATEST = max(kind.version for kind in KINDS.values())
RELEASED = 1  # The folders up to this one never change.


def freeze(rig):
    redis, frozen = rig.store.redis, {}
    for key in rig.stored_keys():
        name = key.removeprefix(rig.store.keys.prefix)
        match redis.type(key).decode():
            case "string" if name.partition(":")[0] in KINDS:
                frozen[name] = {"record": json.loads(redis.get(key))}
            case "string" if redis.get(key) and not name.startswith("phones:"):  # Redis's format.
                frozen[name] = {"string": redis.get(key).decode()}
            case "list":
                frozen[name] = {"records": [json.loads(each) for each in redis.lrange(key, 0, -1)]}
            case "hash":
                fields = redis.hgetall(key).items()
                frozen[name] = {"hash": {field.decode(): each.decode() for field, each in fields}}
            case "zset":
                members = redis.zrange(key, 0, -1, withscores=True)
                frozen[name] = {"index": {member.decode(): at for member, at in members}}
    return {"now": rig.clock(), "keys": frozen}


def thaw(rig, frozen):
    redis, rig.clock.now = rig.store.redis, frozen["now"]
    for name, held in frozen["keys"].items():
        key = rig.store.keys.prefix + name
        match held:
            case {"record": record}:
                redis.set(key, json.dumps(record))
            case {"string": string}:
                redis.set(key, string)
            case {"records": records}:
                redis.rpush(key, *map(json.dumps, records))
            case {"hash": fields}:
                redis.hset(key, mapping=fields)
            case {"index": members}:
                redis.zadd(key, members)
        redis.expire(key, HOUR)


def shapes():
    """Each kind's version and JSON Schema, as a folder's shapes.json holds them."""
    roots, types = msgspec.json.schema_components(
        [_with_the_games(kind.type) for kind in KINDS.values()],
        schema_hook=lambda _: {"type": "object"},
    )
    kinds = {
        kind.name: {"version": kind.version, "shape": root}
        for kind, root in zip(KINDS.values(), roots, strict=True)
    }
    bare = {
        name: {key: part for key, part in schema.items() if key not in ("title", "description")}
        for name, schema in types.items()
    }
    return json.loads(msgspec.json.encode({"kinds": kinds, "types": bare}))


def _with_the_games(record_type):
    """Tables and phones also hold types that only the games name."""
    rules = [game.rules for game in GAMES.values()]
    if record_type is Table:
        return tuple[Table, *(each for r in rules for each in (r.options_type, r.state_type))]
    return tuple[Phone, *(r.record_type for r in rules)] if record_type is Phone else record_type


def frozen_shapes(folder):
    """What `shapes` gave when a folder was written. The first folder's file has only the types."""
    held = json.loads((FOLDER / f"v{folder}" / "shapes.json").read_text())
    if folder > 1:
        return held
    names = ("Table", "Code", "Phone", "Guesses", "Call", "Puzzle", "Mailbox")
    roots = {name.lower(): name for name in names} | {"outbox": "Text"}
    kinds = {kind: {"version": 1, "shape": {"$ref": root}} for kind, root in roots.items()}
    return {"kinds": kinds, "types": held}


def shape_of(kind_name, shapes):
    """One kind's schema with its references filled in, so that renaming a class changes nothing."""

    def fill(part):
        match part:
            case {"$ref": str(reference), **rest}:
                return fill(shapes["types"][reference.rpartition("/")[2]] | rest)
            case dict():
                return {key: fill(each) for key, each in part.items() if key != "discriminator"}
            case list():
                return [fill(each) for each in part]
        return part

    return fill(shapes["kinds"][kind_name]["shape"])
