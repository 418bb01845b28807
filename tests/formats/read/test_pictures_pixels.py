"""Pictures as generators, scanners and editors make them."""

import numpy as np
import pytest
from PIL import Image, ImageColor, ImageDraw, ImageFilter, ImageOps

import mazepath as mp
from tests.drawn import read, rescaled, robot_map

WALL, ROOM, MARGIN = 3, 13, 24
WHITE, BLACK, GREEN, RED = (255, 255, 255), (0, 0, 0), (0, 190, 0), (220, 0, 0)


def cells(opened=True):
    walls = mp.generate(8, 11, seed=5).walls
    walls[0, 3] = walls[0, -4] = not opened  # on one side, so that the margin is a short cut
    return walls


def pixels(walls, margin=MARGIN):
    for axis in (0, 1):
        walls = walls.repeat(np.resize([WALL, ROOM], walls.shape[axis]), axis)
    return np.pad(walls, margin)


def painted(mask, wall=BLACK, floor=WHITE):
    return Image.fromarray(np.where(mask[..., None], wall, floor).astype(np.uint8))


def dotted(image, green=(MARGIN + 9, MARGIN + 9), red=(MARGIN + 121, MARGIN + 169)):
    for (row, col), colour in (green, GREEN), (red, RED):
        ImageDraw.Draw(image).ellipse((col - 4, row - 4, col + 4, row + 4), colour)
    return image


def captioned(image):
    ImageDraw.Draw(image).text((40, 4), "A maze for a rainy day", BLACK)
    return image


def blurred(image):
    return image.filter(ImageFilter.GaussianBlur(0.8))


def two_coloured(mask):
    colours = np.array(painted(mask))
    colours[:, :90][mask[:, :90]] = (0, 60, 255)
    return Image.fromarray(colours)


def transparent_palette(mask):
    image = Image.fromarray(mask.view(np.uint8))
    image.putpalette([0, 0, 0, 0, 0, 0])
    image.info["transparency"] = 0
    return image


MASK = pixels(cells())
STEPS = mp.shortest_path(pixels(cells(), 0), (0, 25), (0, 153)).steps
CRISP = {
    "plain": lambda: painted(MASK),
    "no margin": lambda: painted(pixels(cells(), 0)),
    "one bit": lambda: painted(MASK).convert("1"),
    "palette": lambda: painted(MASK).quantize(2),
    "sixteen bits": lambda: Image.fromarray((~MASK * 60000).astype(np.uint16)),
    "pale walls": lambda: painted(MASK, (225, 225, 225)),
    "red walls": lambda: painted(MASK, RED, (255, 250, 220)),
    "two colours of wall": lambda: two_coloured(MASK),
    "light on dark": lambda: painted(MASK, WHITE, (10, 10, 40)),
    "light on dark, no margin": lambda: painted(pixels(cells(), 0), WHITE, BLACK),
    "black on nothing": lambda: painted(MASK, (0, 0, 0, 255), (0, 0, 0, 0)),
    "white on nothing": lambda: painted(MASK, (255, 255, 255, 255), (255, 255, 255, 0)),
    "transparent palette": lambda: transparent_palette(MASK),
    "caption": lambda: captioned(painted(MASK)),
    "thin border": lambda: ImageOps.expand(painted(MASK), 1, "grey"),
    "dark surround": lambda: ImageOps.expand(painted(MASK), 30, "black"),
    "on its side": lambda: painted(MASK.T),
}


@pytest.mark.parametrize("kind", CRISP)
def test_crisp_pictures_read_as_pixels_and_as_cells(kind):
    assert mp.shortest_path(read(CRISP[kind]())).steps == STEPS
    lattice = read(CRISP[kind](), lattice=True)
    assert np.array_equal(lattice.walls, cells().T if kind == "on its side" else cells())


@pytest.mark.parametrize("quality", [30, 60, 90])
@pytest.mark.parametrize(
    "wall", [BLACK, (20, 20, 120), (200, 30, 30), (170, 170, 170), (200, 220, 255)]
)
@pytest.mark.parametrize("zoom", [1, 1.37, 2.5])
def test_jpeg_noise_and_anti_aliasing(quality, wall, zoom):
    image = painted(MASK, wall)
    image = image.resize([round(side * zoom) for side in image.size], Image.Resampling.LANCZOS)
    route = mp.shortest_path(read(image, "JPEG", {"quality": quality}))
    assert route.steps == pytest.approx(STEPS * zoom, rel=0.08)


@pytest.mark.parametrize("kind", ["GIF", "BMP", "TIFF", "WEBP", "PPM"])
def test_other_formats(kind):
    assert mp.shortest_path(read(painted(MASK), kind)).steps == pytest.approx(STEPS, rel=0.02)


@pytest.mark.parametrize("angle", [1, 7, 45])
def test_a_slanting_maze_is_not_skirted(angle):
    image = painted(MASK).rotate(angle, Image.Resampling.BICUBIC, True, fillcolor=WHITE)
    route = mp.shortest_path(read(image).replace(moves="octile"))
    assert 0.7 * STEPS < route.cost < 1.1 * STEPS


def test_a_round_drawing_is_not_skirted_silently():
    image = Image.new("RGB", (300, 300), WHITE)
    pen = ImageDraw.Draw(image)
    pen.arc((30, 30, 270, 270), 10, 80, BLACK, 4)
    pen.arc((30, 30, 270, 270), 90, 360, BLACK, 4)
    pen.line((234, 234, 90, 90), BLACK, 4)
    with pytest.warns(UserWarning, match="margin"):
        maze = read(image)
    assert (maze.start, maze.goal) == (None, None)


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
@pytest.mark.parametrize("soften", [lambda image: image, blurred])
def test_dots_mark_the_ends_and_are_not_walls(kind, soften):
    maze = read(soften(dotted(painted(pixels(cells(opened=False))))), kind)
    assert np.allclose([maze.start, maze.goal], [(33, 33), (145, 193)], atol=1)
    expected = mp.shortest_path(pixels(cells(opened=False)), (33, 33), (145, 193)).steps
    assert mp.shortest_path(maze).steps == pytest.approx(expected, rel=0.05)


@pytest.mark.parametrize("zoom", [1, 1.5])
@pytest.mark.parametrize(
    ("wall", "green", "red"),
    [
        ("black", "seagreen", "indianred"),
        ("black", "lightgreen", "lightpink"),
        ("lightblue", "lime", "red"),
    ],
)
def test_dots_of_any_shade_and_size(wall, green, red, zoom):
    image = painted(MASK, ImageColor.getrgb(wall))
    ImageDraw.Draw(image).ellipse((31, 31, 35, 35), green)
    ImageDraw.Draw(image).ellipse((187, 139, 199, 151), red)
    maze = read(
        image.resize([round(side * zoom) for side in image.size], Image.Resampling.BILINEAR)
    )
    assert np.allclose([maze.start, maze.goal], np.multiply([(33, 33), (145, 193)], zoom), atol=1.5)
    assert mp.shortest_path(maze)


@pytest.mark.parametrize("rooms", [3, 4, 6, 10])
@pytest.mark.parametrize(("wall", "room"), [(2, 14), (8, 8), (10, 5)])
@pytest.mark.parametrize(
    ("colours", "opened"), [((BLACK, WHITE), True), ((BLACK, WHITE), False), ((WHITE, BLACK), True)]
)
def test_small_mazes_of_any_weight_and_polarity(rooms, wall, room, colours, opened):
    for seed in range(6):
        walls = mask = mp.generate(rooms, rooms, seed=seed).walls
        walls[0, 1] = walls[-1, -2] = not opened
        for axis in (0, 1):
            mask = mask.repeat(np.resize([wall, room], len(walls)), axis)
        image = painted(np.pad(mask, 12 * (seed % 2)), *colours)
        assert np.array_equal(read(image, lattice=True).walls, walls)


def test_big_dots_do_not_outshine_pale_walls():
    image = painted(pixels(mp.generate(3, 3, seed=1).walls, 4), (200, 220, 255))
    ImageDraw.Draw(image).ellipse((8, 8, 18, 18), GREEN)
    ImageDraw.Draw(image).ellipse((40, 40, 50, 50), RED)
    assert (read(image).start, read(image).goal) == ((13, 13), (45, 45))


def test_dots_in_the_margin_choose_the_openings_and_the_direction():
    maze = read(dotted(painted(MASK), green=(10, 177), red=(10, 49)))
    assert maze.start[1] > maze.goal[1]
    assert mp.shortest_path(maze).steps == STEPS


def test_two_green_dots_are_refused():
    image = dotted(dotted(painted(MASK)), green=(65, 65))
    with pytest.raises(mp.MazeError, match="several dots could be the same end"):
        read(image)


@pytest.mark.parametrize("colours", [(BLACK, WHITE), (WHITE, BLACK)])
@pytest.mark.parametrize("side", [1, 7])
def test_square_cells_in_either_polarity(colours, side):
    image = painted(cells().repeat(side, 0).repeat(side, 1), *colours)
    assert np.array_equal(read(image, lattice=True).walls, cells())


@pytest.mark.parametrize("share", [0, 0.05, 0.3, 0.6])
def test_scattered_obstacles_are_read_as_they_are(share):
    walls = np.random.default_rng(1).random((40, 50)) < share
    assert np.array_equal(read(painted(walls)).walls, walls)
    assert np.array_equal(read(painted(walls), invert=True).walls, ~walls)


def test_a_blurred_or_slanting_picture_is_no_lattice():
    with pytest.raises(mp.MazeError, match="no lattice"):
        read(painted(MASK).rotate(3, expand=True, fillcolor=WHITE), lattice=True)


@pytest.mark.parametrize(
    ("dark", "light", "dtype"),
    [
        (0, 1, np.uint8),
        (254, 255, np.uint8),
        (30000, 30001, np.uint16),
        (-7, -6, np.int32),
        (2**30, 2**30 + 1, np.int32),
        (-0.001, 0.001, np.float32),
    ],
)
@pytest.mark.parametrize("walls_are_light", [False, True])
def test_two_tones_are_two_tones_however_close(dark, light, dtype, walls_are_light):
    walls = cells(opened=False)
    image = Image.fromarray(np.where(walls == walls_are_light, light, dark).astype(dtype))
    assert np.array_equal(read(image, "TIFF").walls, walls)


@pytest.mark.parametrize("zoom", [3, 4, 6])
def test_a_grey_wall_along_the_edge_is_no_shadow(zoom):
    walls = cells(opened=False)
    image = rescaled(painted(walls, (90, 90, 90), (200, 200, 200)), zoom, Image.Resampling.LANCZOS)
    assert np.array_equal(read(image).walls[zoom // 2 :: zoom, zoom // 2 :: zoom], walls)


def test_two_close_colours_are_two_tones():
    image = painted(cells(), (100, 100, 200), (101, 101, 201))
    assert np.array_equal(read(image).walls, cells())


@pytest.mark.parametrize("mode", ["L", "P", "RGB", "RGBA"])
def test_of_a_few_flat_greys_only_the_lightest_is_floor(mode):
    greys = robot_map()
    assert np.array_equal(read(Image.fromarray(greys).convert(mode)).walls, greys < 254)


@pytest.mark.parametrize(
    ("spoil", "kind"),
    [
        (lambda image: image, "JPEG"),
        (lambda image: rescaled(image, 1.7), "PNG"),
        (lambda image: rescaled(image, 3, Image.Resampling.LANCZOS), "PNG"),
        (lambda image: image.rotate(20, Image.Resampling.BICUBIC, fillcolor=205), "PNG"),
        (lambda image: image.rotate(20, fillcolor=255), "PNG"),
    ],
)
def test_a_robot_s_unknown_stays_wall_in_a_spoilt_map(spoil, kind):
    image = spoil(Image.fromarray(robot_map()))
    assert (read(image, kind).walls == (np.asarray(image) < 232)).mean() > 0.985


def test_dots_on_a_robot_map():
    image = dotted(Image.fromarray(robot_map()).convert("RGB"), (80, 80), (200, 300))
    maze = read(image)
    assert (maze.start, maze.goal) == ((80, 80), (200, 300))
    assert np.array_equal(maze.walls, robot_map() < 254)


@pytest.mark.filterwarnings("ignore:This maze's ends")
@pytest.mark.parametrize("threshold", [0, 100, 205, 205.5, 256])
def test_a_threshold_alone_says_what_is_wall(threshold):
    image = Image.fromarray(robot_map())
    assert np.array_equal(read(image, threshold=threshold).walls, robot_map() < threshold)
    inverted = read(image, threshold=threshold, invert=True)
    assert np.array_equal(inverted.walls, robot_map() >= threshold)


def test_a_threshold_is_in_a_deep_picture_s_own_numbers():
    values = np.random.default_rng(0).integers(0, 60000, (9, 12), np.uint16)
    assert np.array_equal(read(Image.fromarray(values), threshold=30000).walls, values < 30000)


def test_a_threshold_adds_no_walls_and_sees_no_dots():
    with pytest.warns(UserWarning, match="margin"):
        maze = read(dotted(painted(MASK)), threshold=20)
    assert np.array_equal(maze.walls, MASK)
    assert (maze.start, maze.goal) == (None, None)
