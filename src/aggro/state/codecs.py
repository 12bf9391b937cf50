"""Every codec, in the order that they are asked."""

from aggro.state.classes import CLASSES, RARER_CLASSES
from aggro.state.containers import CONTAINERS, RARER_CONTAINERS
from aggro.state.engines import ENGINE
from aggro.state.libraries import LIBRARIES
from aggro.state.numpy_values import NUMPY
from aggro.state.paused import PAUSED
from aggro.state.scripts import SCRIPT_CODECS

# A deep copy or a pickle needs only these, and copies any other value in its own way.
BASIC_CODECS = (*CONTAINERS, PAUSED, *SCRIPT_CODECS)
# The commonest come first. RARER_CLASSES takes any subclass of a container that is left, so it
# must follow the codecs of particular ones, such as Counter and Arcade's Color.
CODECS = (*BASIC_CODECS, *CLASSES, ENGINE, *RARER_CONTAINERS, *NUMPY, *LIBRARIES, *RARER_CLASSES)
