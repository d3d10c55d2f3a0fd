from hubspoke.lab.live.report import measure_report


def test_a_type_needs_a_section_of_its_own_with_something_in_it():
    enough = "word " * 40
    sections = [
        {"title": "Photovoltaics", "text": enough + "Wind is cheap too."},
        {"title": "Tidal and geothermal power", "text": enough},
        {"title": "Biomass", "text": "Nothing was found."},
        {"title": "Confusion", "text": enough},
    ]
    assert measure_report({"topic": "energy", "sections": sections, "coverage": {}, "completeness": 1}) == {
        "solar": "covered",
        "wind": "only mentioned",
        "geothermal": "covered",
        "tidal": "covered",
        "biomass": "only mentioned",
        "fusion": "missing",
    }
