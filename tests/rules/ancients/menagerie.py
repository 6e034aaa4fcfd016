"""A crowded battle with every type of unit and every option, so that all the rules meet."""

MENAGERIE = """
format = 1
system = "ancients"
id = "menagerie"
title = "Every type and option"
terrain = [
    { type = "hill", hexes = ["E2", "E3"] },
    { type = "forest", hexes = ["E11", "B3"] },
    { type = "broken ground", hexes = ["E5", "H9"] },
    { type = "ford", hexes = ["E9"] },
    { type = "river", hexes = ["E13"] },
    { type = "rampart", hexes = ["C6"], front = ["NW", "NE"] },
    { type = "fortified camp", hexes = ["G8"] },
    { type = "camp", hexes = ["B7"] },
]

[rules]
hoplites = true
outflanking = true
looting = { owner = "south", banners = 1, cards = 1, blocks = 1 }

[[sides]]
id = "south"
name = "Greeks"
home = "south"
cards = 5
banners_to_win = 7
reserve_hexes = ["A5-A9"]
troops = [
    { type = "MH", name = "Sacred Band", hexes = ["D6"], elite = true, reserves = 1 },
    { type = "MH", hexes = ["D5"], reserves = 1 },
    { type = "SMH", hexes = ["D8"] },
    { type = "EL", hexes = ["D7", "D4"] },
    { type = "WA", hexes = ["D9", "C7"] },
    { type = "HWM", hexes = ["D10", "C6"] },
    { type = "MC", name = "Companions", hexes = ["D3"], elite = { cancel_swords = 1 } },
    { type = "LBC", hexes = ["D11"] },
    { type = "AX", hexes = ["C8"] },
    { type = "LS", hexes = ["D2"] },
    { type = "HI", hexes = ["C4"] },
]
leaders = [
    { name = "Alexander", hex = "D3", hero = true },
    { name = "Pelopidas", hex = "D6", hero = { dice = 1, march = true } },
    { name = "Pyrrhus", hex = "C5" },
]

[[sides]]
id = "north"
name = "Kings"
home = "north"
cards = 5
banners_to_win = 7
helmet_limit = 1
troops = [
    { type = "EL", hexes = ["F5", "F8"] },
    { type = "EL", name = "royal elephants", hexes = ["F6"], elite = { ignore_flags = 1 } },
    { type = "WA", hexes = ["F7", "F10"] },
    { type = "HWM", hexes = ["F4", "G8"] },
    { type = "HCH", hexes = ["F9"] },
    { type = "HC", hexes = ["F3"] },
    { type = "LC", hexes = ["F2"] },
    { type = "LBC", hexes = ["F11"] },
    { type = "MI", hexes = ["G6"], emblem = "bow", range = 3 },
    { type = "LI", hexes = ["G5"] },
    { type = "LB", hexes = ["G9"] },
]
leaders = [
    { name = "Porus", hex = "F6", hero = true, tied_until_blocks = 1 },
    { name = "Darius", hex = "G7", sudden_death = true, flight_cards = 1 },
    { name = "Memnon", hex = "F4", hero = { march = true } },
]
"""
