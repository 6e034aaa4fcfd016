"""Degrees to pixels. Each axis is stretched in bands, to make room in crowded central Greece."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]

WIDTH, HEIGHT = 2000, 2400

_LONGITUDES = np.array([10, 19.62, 20.5, 22.2, 24, 24.75, 35])
_ACROSS = np.cumsum([0, *np.diff(_LONGITUDES) * [0.5, 0.5, 0.95, 1.2, 0.78, 0.78]])
_SCALE = WIDTH / (_ACROSS[-2] - _ACROSS[1])
_XS = (_ACROSS - _ACROSS[1]) * _SCALE

_LATITUDES = np.array([50, 41.08, 39.3, 38.7, 37.3, 30])
_DOWN = np.cumsum([0, *-np.diff(_LATITUDES) * [0.6, 0.6, 1, 1.2, 0.85]])
_YS = (_DOWN - _DOWN[1]) * _SCALE / np.cos(np.radians(38.3))


def project(longitude: ArrayLike, latitude: ArrayLike) -> tuple[Array, Array]:
    return np.interp(longitude, _LONGITUDES, _XS), np.interp(
        np.negative(latitude), -_LATITUDES, _YS
    )


def unproject(x: Array, y: Array) -> tuple[Array, Array]:
    return np.interp(x, _XS, _LONGITUDES), np.interp(y, _YS, _LATITUDES)
