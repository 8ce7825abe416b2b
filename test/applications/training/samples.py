"""Prints an input of the kind that its argument names. It is the same each time."""
import html
import math
import random
import struct
import sys
import wave

dice = random.Random(1)
out = sys.stdout.buffer


def shade(x: float, y: float) -> int:
    """Smooth areas, edges and grain."""
    hills = 50 * math.sin(x / 23 + 2 * math.sin(y / 41)) + 30 * math.cos(y / 9 + x / 57)
    edges = 45 * (math.hypot(x % 90 - 45, y % 70 - 35) < 22)
    return int(105 + hills + edges + dice.random() * 8)


def sound() -> None:
    frames = bytearray()
    for tick in range(48000 * 6):
        note, since = divmod(tick, 12000)
        phase = tick * 0.02 * 1.06 ** (note * 7 % 24)
        level = 6000 * math.exp(-since / 5000)
        tone = level * (math.sin(phase) + math.sin(2 * phase) / 2 + math.sin(5 * phase) / 4)
        frames += struct.pack("<hh", int(tone + dice.gauss(0, 40)), int(tone / 2))
    with wave.open(out, "wb") as file:
        file.setparams((2, 2, 48000, len(frames) // 4, "NONE", ""))
        file.writeframes(frames)


def picture() -> None:
    out.write(b"P6\n480 360\n255\n")
    out.write(bytes(shade(x + 9 * channel, y)
                    for y in range(360) for x in range(480) for channel in range(3)))


def video() -> None:
    out.write(b"YUV4MPEG2 W192 H144 F25:1 Ip A1:1 C420\n")
    for frame in range(24):
        out.write(b"FRAME\n")
        for step in (1, 2, 2):
            out.write(bytes(shade(x + frame * (1.5 if y < 80 else -0.7), y + frame / 3)
                            for y in range(0, 144, step) for x in range(0, 192, step)))


def page() -> None:
    """Made of the text on the standard input."""
    print("<!DOCTYPE html><title>Manual</title>")
    for number, part in enumerate(html.escape(sys.stdin.read()).split("\n\n")):
        if part.startswith("|"):
            print("<table>", part.replace("\n", "<tr>").replace("|", "<td>"), "</table>")
        elif part.startswith("- "):
            print("<ul>", part.replace("- ", "<li class=item>"), "</ul>")
        else:
            print(f'<p id="p{number}"><a href="#p{number // 2}">Back</a> <b>Note</b> {part}</p>')


def settings() -> None:
    for number in range(1500):
        print(f"service{number}:  # generated\n  image: \"shop/worker:{dice.randrange(99)}\"\n"
              f"  ports: [{dice.randrange(9000)}, 443]\n  limits:\n    cpu: {dice.random():.2f}\n"
              "  steps:\n    - name: build and test\n      run: |\n"
              "        make\n        make check")


def alphabets() -> None:
    """Made-up words in the scripts that need most shaping."""
    for block in (0x40, 0x300, 0x590, 0x620, 0x900, 0x980, 0xA00, 0xB80, 0xC00, 0xD00, 0xE00, 0xF40,
                  0x1000, 0x1100, 0x1780, 0x1B00, 0x3040, 0xAC00, 0x11400):
        signs = [sign for sign in map(chr, range(block, block + 96)) if sign.isprintable()]
        for _ in range(4):
            print(*("".join(dice.choices(signs, k=dice.randint(2, 6))) for _ in range(9)))


{"sound": sound, "picture": picture, "video": video, "page": page,
 "settings": settings, "alphabets": alphabets}[sys.argv[1]]()
