"""What a model keeps and a row allocates, and how heap and time grow with a table."""

from __future__ import annotations

import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from pathlib import Path

from pyspark.sql import DataFrame

from .. import jvm, prepare, queries, session
from ..results import Result
from ..run import PRODUCT, Run, Values, medians
from .runtimes import OTHERS, TREES

_TREES = TREES | {
    "ONNX boosted": ("boosted", "model.onnx"),
    "ONNX multiclass": ("multiclass", "model.onnx"),
    "ONNX deep-forest": ("deep-forest", "model.onnx"),
    "XGBoost boosted, JSON": ("boosted", "model.json"),
    "LightGBM leafwise": ("leafwise", "model.txt"),
}

# This collector leaves nothing dead behind, so two readings differ by exactly what is kept.
_EXACT_HEAP = (*jvm.VECTOR_API, "-XX:+UseSerialGC", "-XX:MarkSweepDeadRatio=0")
_READINGS = 3
_WARM_UP_SECONDS = 10  # The Vector API allocates until the JIT has compiled its callers.


def footprint(name: str, model: tuple[str, str], run: Run) -> Iterator[Result]:
    file = prepare.extra(run, *model)
    arguments = [file.name, 0 if run.smoke else _WARM_UP_SECONDS]
    output = jvm.call("dev.sparkpredict.benchmarks.Footprint", arguments, file.parent, _EXACT_HEAP)
    kept, scratch, allocated = map(float, output.splitlines()[-1].split())
    yield Result("allocation", name, "bytes/row", {PRODUCT: allocated})
    if name in _TREES:  # Native libraries keep their models outside the heap.
        sizes = {"file": file.stat().st_size / 1e6, "open model": kept / 1e6, "scratch of a task": scratch / 1e6}
        yield Result("footprint", name, "MB", sizes)


def growth(run: Run) -> Iterator[Result]:
    """The larger tables are links to the same files, so they cost no disk."""
    data = prepare.workload(run, "forest")
    spark = session.start(jvm.JAR, java_options="-Xms6g")  # Or each full collection would shrink the heap.
    scene = queries.Scene.of(spark, data, queries.HALF)
    seconds = queries.race(run, scene, queries.named(PRODUCT), warm_ups=3)[PRODUCT]
    files = sorted(data.folder.glob(queries.HALF))
    megabytes, nanos = {}, {}
    for copies, laps in ((1, 1), (2, 1)) if run.smoke else ((1, 5), (10, 1), (100, 1)):
        with tempfile.TemporaryDirectory() as folder:
            for index, file in enumerate(islice(cycle(files), copies * len(files))):
                Path(folder, f"{index}.parquet").symlink_to(file)
            table = spark.read.parquet(folder)
            frame, rows = queries.sql(replace(scene, table=table)), table.count()
            live_bytes = spark._jvm.dev.sparkpredict.benchmarks.Heap.liveBytes
            reading = medians([_watch(frame, seconds * copies, live_bytes) for _ in range(laps)])
        megabytes[f"{rows:,} rows"] = reading["bytes"] / 1e6
        nanos[f"{rows:,} rows"] = reading["seconds"] * 1e9 / rows
    yield Result("growth", "live heap", "MB", megabytes)
    yield Result("growth", "time", "ns/row", nanos)


def _watch(frame: DataFrame, expected_seconds: float, live_bytes: Callable[[], int]) -> Values:
    """The most that is live at a few moments of a query, and its time without those pauses."""
    readings, paused, started = [], 0.0, time.perf_counter()
    with ThreadPoolExecutor(1) as pool:
        query = pool.submit(queries.execute, frame)
        while not readings or not query.done():
            wait([query], expected_seconds / (_READINGS + 1))
            before = time.perf_counter()
            readings.append(live_bytes())
            paused += time.perf_counter() - before
        query.result()
    return {"bytes": max(readings), "seconds": time.perf_counter() - started - paused}


CASES = {**{name: partial(footprint, name, model) for name, model in (_TREES | OTHERS).items()}, "growth": growth}
