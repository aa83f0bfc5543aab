"""Made-up records in the two published card-list formats."""

import json


def app_record(number="ZZ1-001", name="Testmon", **changes):
    record = {
        "id": number,
        "cardNumber": number,
        "name": {"english": name, "japanese": "テストモン", "korean": "-"},
        "cardType": "Digimon",
        "color": "Red",
        "cardLv": "Lv.3",
        "playCost": "3",
        "dp": "2000",
        "digivolveCondition": [{"color": "Red", "level": "2", "cost": "0"}],
        "form": "Rookie",
        "attribute": "Data",
        "type": "Gadget",
        "effect": "-",
        "rarity": "C",
        "restrictions": {"english": "Unrestricted"},
        "AAs": [],
    }
    return record | changes


def aegis_record(number="ZZ1-001", name="Testmon", **changes):
    record = {
        "cardId": number,
        "nameEn": name,
        "kinds": ["Digimon"],
        "colors": ["Red"],
        "level": 3,
        "playCost": 3,
        "dp": 2000,
        "evoCosts": [{"color": "Red", "level": 2, "memoryCost": 0}],
        "rarity": "C",
        "imageId": number,
    }
    return record | changes


def as_file(*records):
    return json.dumps(records, ensure_ascii=False).encode()
