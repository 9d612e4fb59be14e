"""A whole store as one JSON file, and the shape of the records in it."""

import json
from pathlib import Path

import msgspec

from wordline.dialog.sms.compose import Text
from wordline.store import keys
from wordline.store.mailbox import Mailbox

FOLDER = Path(__file__).parent.parent / "tests" / "stored_states"
KINDS = {kind.__name__.lower(): kind for kind in (*keys.LIFETIMES, Mailbox)} | {"outbox": Text}


def freeze(rig):
    redis, frozen = rig.store.redis, {}
    for key in rig.stored_keys():
        name = key.removeprefix(rig.store.keys.prefix)
        match redis.type(key).decode():
            case "string" if name.partition(":")[0] in KINDS:
                frozen[name] = {"record": json.loads(redis.get(key))}
            case "string" if redis.get(key):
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
        redis.expire(key, keys.HOUR)


def shapes():
    """The JSON Schema of everything stored, without its prose."""

    def bare(schema):
        return {name: part for name, part in schema.items() if name not in ("title", "description")}

    schemas = msgspec.json.schema_components(KINDS.values())[1]
    return json.loads(msgspec.json.encode({name: bare(each) for name, each in schemas.items()}))
