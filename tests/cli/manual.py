"""Finds the links, commands and examples in the manual."""

import json
import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = {str(path.relative_to(ROOT)): path.read_text(encoding="utf-8")
         for path in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])}


def prose(text):
    return re.sub(r"```.*?```", "", text, flags=re.S)


def links(page):
    """Each local link's file and anchor."""
    for target in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(PAGES[page])):
        file, _, anchor = target.partition("#")
        yield ((ROOT / page).parent / file).resolve() if file else ROOT / page, anchor


def anchors(path):
    headings = re.findall(r"^#+ (.*)", prose(path.read_text(encoding="utf-8")), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def commands(text):
    """The indented lines that run brazier, with those that continue them."""
    return re.findall(r"^ {2,4}(?:build/)?(brazier (?:.*[\\|]\n)*.*)", text, re.M)


def snippets(text, start):
    """The indented lines and `code` whose beginning matches `start`, in order."""
    found = re.findall(r"^ {4}(\S.*)|`([^`]+)`", prose(text), re.M)
    return [line or span for line, span in found if re.match(start, line or span)]


def small(command):
    """With tiny pictures, and run once where the manual says to watch."""
    command = re.sub(r"(size) \d+x\d+", r"\1 32x18", command.replace(" --watch", ""))
    if "--size" in command:
        return command
    return re.sub(r"^brazier (render|test)", r"\g<0> --size 32x18", command)


def blocks(text, language):
    return re.findall(rf"```{language}\n(.*?)```", text, re.S)


def examples(text):
    """A block holds whole objects, or keys with no braces round them."""
    for block in blocks(text, "json"):
        items = f"{{{block}}}" if block.startswith('"') else block.replace("}\n{", "},{")
        yield from json.loads(f"[{items}]")
