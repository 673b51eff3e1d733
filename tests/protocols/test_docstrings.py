"""The examples in the docstrings of sextic.protocols, which the site shows, do what they say."""

import doctest

import pytest

from sextic.protocols import bbs, bls, kzg, threshold, tlock


@pytest.mark.parametrize("module", [bbs, bls, kzg, threshold, tlock], ids=lambda m: m.__name__)
def test_the_example(module):
    result = doctest.testmod(module)
    assert result.attempted and not result.failed
