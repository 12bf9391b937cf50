import pytest
from formats.making import save

from aggro.formats.maps import read_map


@pytest.fixture
def read(tmp_path):
    """Save a map and read it back."""
    return lambda content, **options: read_map(save(tmp_path / "map.tmx", content), **options)
