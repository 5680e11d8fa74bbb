"""The parts that the tests make whole pages from."""

HEADLINE = "Fennow Quay gets a new crane"
LEAD = "Fennow Quay will replace its old harbour crane in the spring, the port said on Monday."
SECOND = "Shipping firms in the town have asked for a larger crane for years."
THIRD = "The new one lifts forty tonnes and runs on power from the wind farm."
FOURTH = "The old crane goes to the maritime museum in Orrow."
STORY = [LEAD, SECOND, THIRD, FOURTH]
OTHER = "Cats have taken over the old town hall, and the mayor has moved to the library."

H1 = f"<h1>{HEADLINE}</h1>"
MENU = "<div class='menu'>" + "".join(f"<div><a href='/{n}'>Section {n}</a></div>" for n in range(6)) + "</div>"


def paragraphs(*sentences):
    return "".join(f"<p>{sentence}</p>" for sentence in sentences)


TEXT = paragraphs(*STORY)


def page(body, head=f"<title>{HEADLINE} | The Fennow Post</title>"):
    return f"<!DOCTYPE html><html><head>{head}</head><body>{MENU}{body}{MENU}</body></html>"
