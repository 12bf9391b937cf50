"""Every codec, in the order that they are asked."""

from aggro.state.containers import CONTAINERS

CODECS = (*CONTAINERS,)
