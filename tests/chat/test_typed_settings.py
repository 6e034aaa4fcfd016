"""Zones and clocks, typed into Discord."""


async def test_an_ambiguous_zone_is_chosen_by_a_button_where_no_game_is_played(server):
    ann = server.gm
    question = (await ann.slash(server.channel, "me set", time_zone="IST")).response
    await ann.click(question, label="India")
    assert "Asia/Kolkata" in await server.say(ann, "me set")


async def test_a_zone_is_suggested_by_its_city_and_taken_by_its_label(server):
    offered = await server.suggestions(server.gm, "me set", "time_zone", "portland, ma")
    label = offered["America/New_York"]
    assert "America/New\\_York" in await server.say(server.gm, "me set", time_zone=label)


async def test_a_clock_of_two_hours_is_suggested_and_set(server):
    await server.start("corinthian-war")
    offered = await server.suggestions(server.gm, "game settings", "value", "2h", setting="clock")
    assert list(offered) == ["2h"]
    answer = await server.say(server.gm, "game settings", setting="clock", value=offered["2h"])
    assert "**2h**" in answer
