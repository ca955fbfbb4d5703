"""Judges the mixer by outside programs: its panning by the EBU's renderer, and its masking by STOI.

The arguments are the paths of `cyclorama` and of the mixer's examples `pan_gains` and `flyover`.
"""

import json
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Iterator
from pathlib import Path

import h5py
import numpy as np
from ear.core import bs2051, point_source
from ear.core.geom import cart
from pystoi import stoi
from ruamel.yaml import YAML
from scipy import signal, stats
from scipy.io import wavfile

RATE = 48_000
DATA = Path("../shared/data")
THEATRE = Path("venue-config/theatre.toml")
DUMMY_HEAD = Path("/usr/share/libmysofa/default.sofa")
GAIN_TOLERANCE = 0.01
POWER_TOLERANCE_DB = 0.5
LEAST_RANK_CORRELATION = 0.9
# The level in the scenario's own flyover.
HELICOPTER_DB = 117

Direction = tuple[float, float]


def run(*command: object, given: str = "") -> str:
    words = [str(word) for word in command]
    return subprocess.run(words, input=given, stdout=subprocess.PIPE, text=True, check=True).stdout


def gains(pan_gains: str, venue: Path, directions: list[Direction]) -> np.ndarray:
    printed = run(pan_gains, venue, given="".join(f"{azimuth} {elevation}\n" for azimuth, elevation in directions))
    return np.array([json.loads(line) for line in printed.splitlines()])


def write_venue(folder: Path, keys: str) -> Path:
    path = folder / "venue.toml"
    path.write_text(f"name = 'check'\n[sound]\n{keys}\n")
    return path


def horizontal_gains_match(pan_gains: str) -> bool:
    layout = bs2051.get_layout("3+7+0").without_lfe
    theirs = point_source.configure(layout)
    directions = [(float(azimuth), 0.0) for azimuth in np.arange(-180, 180, 0.5)]
    wanted = np.array([theirs.handle(cart(azimuth, elevation, 1)) for azimuth, elevation in directions])
    errors = np.abs(gains(pan_gains, THEATRE, directions)[:, : len(layout.channels)] - wanted).max(axis=1)
    worst = directions[errors.argmax()][0]
    print(f"3+7+0 against the EBU renderer, {len(directions)} azimuths: within {errors.max():.6f}, worst at {worst}°")
    return errors.max() <= GAIN_TOLERANCE


def layouts() -> Iterator[tuple[str, list[Direction]]]:
    """The directions of each layout's loudspeakers, without the subwoofers."""
    for name, layout in bs2051.layouts.items():
        yield name, [(one.polar_position.azimuth, one.polar_position.elevation) for one in layout.without_lfe.channels]
    if not DATA.is_dir():
        print(f"skipped: the layouts of real rooms, as there is no {DATA}")
        return
    for path in sorted(DATA.glob("ear-layouts/*.yaml")):
        written = YAML(typ="safe").load(path)
        tables = [(one["name"], one["channels"]) for one in written] if isinstance(written, list) else []
        for name, entries in tables or [("", written["speakers"])]:
            places = [one["position"] for one in entries if "LFE" not in str(one.get("names", one.get("name")))]
            yield f"{path.name} {name}", [(place["az"], place["el"]) for place in places]
    for path in sorted(DATA.glob("iem-layouts/*.json")):
        entries = json.loads(path.read_text())["LoudspeakerLayout"]["Loudspeakers"]
        yield path.name, [(one["Azimuth"], one["Elevation"]) for one in entries if not one["IsImaginary"]]


def power_is_constant(pan_gains: str, folder: Path) -> bool:
    sphere = [(float(azimuth), float(elevation)) for azimuth in range(0, 360, 3) for elevation in range(-90, 91, 3)]
    spreads_db = []
    for name, directions in layouts():
        entries = ", ".join(f"{{ azimuth-deg = {az}, elevation-deg = {el} }}" for az, el in directions)
        panned = gains(pan_gains, write_venue(folder, f"loudspeakers = [{entries}]"), sphere)
        spreads_db.append((np.ptp(10 * np.log10((panned**2).sum(axis=1))), name))
    worst_db, name = max(spreads_db)
    print(f"power over {len(sphere)} directions on {len(spreads_db)} layouts: within {worst_db:.6f} dB, worst on {name}")
    return all(spread_db <= POWER_TOLERANCE_DB for spread_db, _ in spreads_db)


def sergeants_line(cyclorama: str, folder: Path) -> np.ndarray:
    """His longest line of an exercise that is played with only the voices up, at the level of a clause."""
    venue = write_venue(folder, "loudspeakers = [{ azimuth-deg = 0 }]\nbuses = { effects-db = -60, ambience-db = -60 }")
    script = "hold all\nsay Sergeant, what happened here?\nwait quiet\n"
    sound = folder / "voices.wav"
    printed = run(cyclorama, "play", "peacekeeping", "-", "--json", "--venue", venue, "--audio", sound, given=script)
    events = [json.loads(line) for line in printed.splitlines()]
    lines = [event for event in events if event["type"] == "speech" and event["who"] == "sergeant"]
    line = max(lines, key=lambda event: event["duration"])
    print(f"the line: {line['text']}")
    samples = wavfile.read(sound)[1][int(line["t"] * RATE) :][: int(min(line["duration"], 3) * RATE)].astype(float)
    return (0.1 * samples / samples.std()).astype("<f4")


def left_ear_responses(venue: Path) -> np.ndarray:
    """From each channel to the left ear. The model listens with a head, so a dummy one stands among loudspeakers."""
    loudspeakers = tomllib.loads(venue.read_text())["sound"].get("loudspeakers")
    if not loudspeakers:
        return np.array([[1.0, 0.0]])
    with h5py.File(DUMMY_HEAD) as sofa:
        measured = np.array([cart(azimuth, elevation, 1) for azimuth, elevation, _ in sofa["SourcePosition"][:]])
        responses, rate = sofa["Data.IR"][:, 0, :], int(sofa["Data.SamplingRate"][0])
    directions = [cart(one.get("azimuth-deg", 0), one.get("elevation-deg", 0), 1) for one in loudspeakers]
    nearest = [(measured @ direction).argmax() for direction in directions]
    return signal.resample_poly(responses[nearest].T, RATE, rate)


def masking_follows_the_model(flyover: str, venue: Path, line: np.ndarray, folder: Path) -> bool:
    # The silence gives the end of the line time to arrive.
    np.pad(line, (0, RATE // 10)).tofile(folder / "line.f32")
    shape_db = tomllib.loads(Path("scenarios/common/noise.toml").read_text())["spectrum"]["helicopter"]
    responses, modelled, measured = left_ear_responses(venue), [], []
    for row in run(flyover, venue, folder, "helicopter", HELICOPTER_DB, *shape_db).splitlines():
        _, index, channels, path = row.split(maxsplit=3)
        take = np.fromfile(path, "<f4").reshape(-1, int(channels))
        heard = signal.oaconvolve(take, responses, axes=0).sum(axis=1)
        if not measured:
            lag = np.abs(signal.correlate(heard, line, mode="valid")).argmax()
        modelled.append(float(index))
        measured.append(stoi(line, heard[lag:][: len(line)], RATE))
    correlation = stats.spearmanr(modelled, measured).statistic
    print(
        f"{venue.stem}, {len(measured)} moments: the index falls from {max(modelled):.2f} to {min(modelled):.2f}, "
        f"STOI from {max(measured):.2f} to {min(measured):.2f}; rank correlation {correlation:.3f}"
    )
    return correlation >= LEAST_RANK_CORRELATION


def main() -> None:
    cyclorama, pan_gains, flyover = sys.argv[1:]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        results = [horizontal_gains_match(pan_gains), power_is_constant(pan_gains, folder)]
        line = sergeants_line(cyclorama, folder)
        for venue in [THEATRE, Path("venue-config/desktop.toml")]:
            results.append(masking_follows_the_model(flyover, venue, line, folder))
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
