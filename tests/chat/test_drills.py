"""A quick sample of the fault drills and of the kill benchmark, on the real process."""

import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the drills need Linux")


async def test_a_sample_of_the_drills():
    from tests.benchmarks import faults

    await faults.run(
        faults.cloudflare,
        faults.too_many_threads,
        faults.a_post_whose_receipt_is_lost,
        faults.an_acknowledgement_whose_receipt_is_lost,
        faults.commands_without_the_bot,
        faults.a_rate_limited_edit,
    )


async def test_a_few_kills_lose_and_double_nothing():
    from tests.benchmarks import kills

    await kills.main(2)
