"""Reading and rewriting a save as the manual describes it, with none of aggro's own code."""

import gzip
import json
from hashlib import sha256
from pathlib import Path


def read(path):
    return json.loads(gzip.decompress(Path(path).read_bytes().partition(b"\n")[2]))


def write(path, document):
    body = gzip.compress(json.dumps(document).encode(), compresslevel=1)
    Path(path).write_bytes(b"aggro save 2 %s\n%s" % (sha256(body).hexdigest().encode(), body))


def remove_the_exact_part(path):
    document = read(path)
    del document["exact"]
    write(path, document)


def change_the_stamp(path):
    """As if another version had written it, whose exact part means nothing to this one."""
    document = read(path)
    stamp = document["exact"]["stamp"][::-1]
    document["exact"] = dict.fromkeys(document["exact"], "nonsense") | {"stamp": stamp}
    write(path, document)
