"""Spanish, French and German class lists, tallies and values are read, whatever `language` is."""

import pytest

from fab.core.sources import Upload
from fab.inputs.class_lists.reader import read_names
from fab.inputs.class_lists.roster import Choices
from fab.inputs.config.fields import colour, switch
from fab.inputs.tallies.headings import says_simulated
from fab.inputs.tallies.outcomes import Outcomes
from fab.inputs.tallies.reader import read_tally
from fab.inputs.vocabulary import spellings
from problems import codes, refused

CLASS = ["Nina Roux", "José Núñez", "Léa Kind", "Jörg Weiß", "Rosa Blanco"]
DIE = Outcomes("face", 6)
COUNTS = (14, 22, 9, 31, 17, 107)
LOG = [3, 1, 6, 6, 2, 5, 4, 1, 1, 3, 6, 2, 5, 5, 5, 1, 2, 6]
LOG_COUNTS = (4, 3, 2, 1, 4, 4)


def class_list(header, row, footer="", **choices):
    people = enumerate(map(str.split, CLASS), 1)
    rows = "".join(row.format(n=n, f=f, s=s) + "\n" for n, (f, s) in people)
    content = f"{header}\n{rows}{footer}".lstrip().encode()
    return read_names(Upload("class.csv", content), Choices(**choices))


def labels(names):
    return [entry.label for entry in names.entries]


def tally(text, outcomes=DIE):
    return read_tally(Upload("rolls.csv", text.encode()), outcomes)


def count_rows(row):
    shares = (f"{count / sum(COUNTS):.3f}".replace(".", ",") for count in COUNTS)
    cells = enumerate(zip(COUNTS, shares, strict=True), 1)
    return "".join(row.format(f=f, c=c, p=p, marks="|" * c) + "\n" for f, (c, p) in cells)


def test_an_accent_may_be_left_out_unless_that_makes_another_short_word():
    assert spellings(["Élève"]) == {"élève", "elève", "éleve", "eleve"}
    assert spellings(["grün", "dé"]) == {"grün", "grun", "gruen", "dé"}


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Nr.;Name;Vorname;Geschlecht;Geburtsdatum", "{n};{s};{f};w;0{n}.03.2015"),
        ("Langname;Vorname;Benutzername;Klasse", "{s};{f};{s}{n};5b"),
        ("Klassenliste 5b\nFamilienname;Rufname;Telefon der Eltern", "{s};{f};0171 55501{n}"),
        ("Zeitstempel,Wie ist dein Name?", "0{n}.09.2025 08:15:00,{f} {s}"),
        ("Name des Kindes;Notfallnummer", "{f} {s};0171 55501{n}"),
        ("Schueler*innen", "{f} {s}"),
        ("Kind", "{f} {s}"),
        ("N° élève;Nom;Prénom;Né(e) le;Sexe", "2015000{n};{s};{f};0{n}/03/2015;F"),
        ("NOM;PRENOM;Nom d'utilisateur;Adresse de courriel", "{s};{f};{f}{n};a{n}@example.org"),
        ("Elèves;Régime", "{f} {s};Externe"),
        ("Nom de famille;Prénom de l'enfant;Téléphone", "{s};{f};06 39 98 00 0{n}"),
        ("Horodateur,Quel est ton nom ?", "0{n}/09/2025 08:15:00,{f} {s}"),
        ("N.º;Apellidos;Nombre;DNI", "{n};{s};{f};1234567{n}Z"),
        ("Nombre de usuario,Nombre,Apellido(s),Dirección de correo", "u{n},{f},{s},a{n}@b.es"),
        ("Curso 5.º B\nAlumno/a;Fecha de nacimiento", "{f} {s};{n} de septiembre de 2015"),
        ("Marca temporal,Nombre y apellidos", "0{n}/09/2025 8:15:00,{f} {s}"),
        ("Alumnos/as", "{f} {s}"),
        ("", "{f} {s}, geb. 0{n}.03.2015"),
        ("", "{f} {s}, née le {n} mars 2015"),
        ("", "{f} {s} tél : 06 39 98 00 0{n}"),
        ("", "{f} {s} DNI 1234567{n}Z"),
        ("", "{f} {s} - 612 345 67{n}"),
    ],
)
def test_only_the_names_of_a_class_list_reach_the_wheel(header, row):
    names = class_list(header, row)
    assert labels(names) == CLASS and names.weights is None and names.warnings == ()


@pytest.mark.parametrize("footer", ["Gesamt: 5", "5 élèves", "Total alumnos: 5"])
def test_a_total_is_no_pupil(footer):
    names = class_list("", "{f} {s}", footer)
    assert labels(names) == CLASS and codes(names.warnings) == ["total-left-out"]


@pytest.mark.parametrize(
    "footer",
    ["Klassenlehrerin Ute Vogt", "Maitresse Anne Petit", "Tutora Eva Gil", "Tom Ruiz (trasladado)"],
)
def test_someone_who_is_not_in_the_class_is_asked_about(footer):
    with refused("pupils-or-not"):
        class_list("", "{f} {s}", footer)


@pytest.mark.parametrize(
    "header", ["Name;Gewichtung", "Libellé;Ponderation", "Nombre;Papeletas", "Premio;Cantidad"]
)
def test_weights_are_known_by_their_heading(header):
    assert [entry.weight for entry in class_list(header, "{f} {s};{n}").entries] == [1, 2, 3, 4, 5]


def test_numbers_under_nombre_are_counts_and_never_names():
    with refused("ambiguous-name-columns"):
        class_list("Gage;Nombre", "{f} {s};{n}")
    with refused("ambiguous-weight-column"):
        class_list("Élève;Nombre", "{f} {s};{n}")


@pytest.mark.parametrize(
    ("header", "row", "footer"),
    [
        (
            "Augenzahl;Strichliste;absolute Häufigkeit;relative Häufigkeit",
            "{f};{marks};{c};{p}",
            "Summe;;200;1",
        ),
        ("Flaeche;Haeufigkeit;Erwartungswert", "{f};{c};33", "Durchschnitt;33,3"),
        ("Seite;Strichliste", "Seite {f};{marks}", ""),
        ("Issue;Relevé;Effectif;Fréquence", "{f};{marks};{c};{p}", "Total;;200;1"),
        ("N° de la face;Nombre d'apparitions;Effectif théorique", "{f};{c};33", ""),
        ("Face;Nombre", "{f};{c}", ""),
        ("Valeur;Fréquence", "{f};{c}", ""),
        ("200 lancers\nValeur;Fréquence", "{f};{p}", ""),
        (
            "Cara;Recuento;Frecuencia absoluta;Frecuencia relativa",
            "{f};{marks};{c};{p}",
            "Total;;200;1",
        ),
        ("Resultado;N.º de veces;Frecuencia esperada", "Cara {f};{c};33", "Media;33,3"),
        ("# 200 tiradas\nValor;Frecuencia relativa", "{f};{p}", ""),
        ("", "{f}: {c} veces", ""),
    ],
)
def test_a_tally_is_read(header, row, footer):
    found = tally(f"{header}\n{count_rows(row)}{footer}")
    assert (found.counts, found.total, found.warnings) == (COUNTS, sum(COUNTS), ())


@pytest.mark.parametrize(
    ("top", "label"),
    [
        ("Augenzahl;1;2;3;4;5;6", "Anzahl"),
        (";Einsen;Zweien;Dreien;Vieren;Fuenfen;Sechsen", "Anzahl"),
        ("Face;1;2;3;4;5;6", "Effectif"),
        ("Cara;uno;dos;tres;cuatro;cinco;seis", "Frecuencia"),
    ],
)
def test_a_tally_across_the_page_is_read(top, label):
    assert tally(f"{top}\n{label};{';'.join(map(str, COUNTS))}").counts == COUNTS


@pytest.mark.parametrize(
    "header",
    [
        "Versuch;Gruppe;Ergebnis",
        "N°;Binôme;Résultat",
        "Nº de tirada;Grupo;Resultado",
        "Lanzamiento;Equipo;Cara",
    ],
)
def test_a_log_is_read_without_its_other_numbers(header):
    rows = "".join(f"{n};{n % 4 + 1};{roll}\n" for n, roll in enumerate(LOG, 1))
    found = tally(f"{header}\n{rows}")
    assert (found.counts, found.warnings) == (LOG_COUNTS, ())


@pytest.mark.parametrize(
    "header",
    ["Name;1. Wurf;2. Wurf", "Prénom;1er lancer;2e lancer", "Nombre;Primera tirada;Segunda tirada"],
)
def test_each_pupil_may_roll_twice(header):
    rows = "".join(f"Ana;{a};{b}\n" for a, b in zip(LOG[::2], LOG[1::2], strict=True))
    (die,) = tally(f"{header}\n{rows}").dice
    assert list(die.order) == LOG


@pytest.mark.parametrize("header", ["Rot;Grün", "Dé rouge;Dé vert", "Dado 1;Dado 2", "Rojo;Azul"])
def test_dice_are_told_apart(header):
    rows = "".join(f"{a};{b}\n" for a, b in zip(LOG, reversed(LOG), strict=True))
    assert [die.name for die in tally(f"{header}\n{rows}").dice] == header.split(";")


@pytest.mark.parametrize(
    ("header", "sides"),
    [("Cara;Frecuencia", ["Cara", "Cruz"]), ("Face;Effectif", ["Pile", "Face"])],
)
def test_a_side_of_a_coin_may_be_a_heading_too(header, sides):
    found = tally(f"{header}\n{sides[0]};48\n{sides[1]};52", Outcomes("side", 2, sides))
    assert found.counts == (48, 52)


def test_a_wrong_total_is_noticed():
    with refused("wrong-total"):
        tally(f"Augenzahl;Anzahl\n{count_rows('{f};{c}')}Gesamtzahl;210")


@pytest.mark.parametrize("note", ["Simulierte Würfe", "Lancers simulés", "Tiradas simuladas"])
def test_simulated_rolls_are_known(note):
    assert says_simulated([note])


@pytest.mark.parametrize(
    ("english", "others"),
    [
        ("red", "Rot,rojo,rouge"),
        ("darkblue", "dunkelblau,azul oscuro,Bleu fonce"),
        ("white", "weiß"),
    ],
)
def test_a_colour_may_be_named_in_any_language(english, others):
    assert set(map(colour.read, others.split(","))) == {colour.read(english)}


def test_yes_and_no_may_be_said_in_any_language():
    assert all(map(switch.read, ["Ja", "oui", "Sí", "si"]))
    assert not any(map(switch.read, ["nein", "Non", "no"]))


@pytest.mark.parametrize(("last_rows", "rolls"), [("Máximo;6", 11), ("Mínimo;1\nMáximo;6", 10)])
def test_maximo_is_a_pupil_unless_he_ends_the_list_with_a_minimum(last_rows, rolls):
    rows = "".join(f"Ana;{roll}\n" for roll in "3456112332")
    assert sum(tally(f"Alumno;Resultado\n{rows}{last_rows}").counts) == rolls


@pytest.mark.parametrize(
    ("labels", "rolls", "counts"),
    [("RGBY", "r g y b y r", (2, 1, 1, 2)), ("RGB", "r g b r g y b", (2, 2, 2))],
)
def test_y_is_a_roll_where_it_is_a_label(labels, rolls, counts):
    assert tally(f"{rolls}\n", Outcomes("side", len(labels), list(labels))).counts == counts


@pytest.mark.parametrize("header", ["Augenzahl 1;Augenzahl 2", "Valor 1;Valor 2"])
def test_numbered_headings_of_a_log_are_not_faces(header):
    rows = "".join(f"{roll};{roll}\n" for roll in LOG)
    assert tally(f"{header}\n{rows}").counts == tuple(2 * count for count in LOG_COUNTS)


@pytest.mark.parametrize("across", [False, True])
@pytest.mark.parametrize(("extra", "dice"), [("", "Ann Media Bob"), (".5", "Ann Bob")])
def test_media_is_a_mean_only_if_it_is_not_whole(across, extra, dice):
    figures = [[n + 1, COUNTS[n], f"{COUNTS[n - 1]}{extra}", COUNTS[n - 2]] for n in range(6)]
    table = [["Face", "Ann", "Media", "Bob"], *figures]
    text = "\n".join(
        ",".join(map(str, row)) for row in (zip(*table, strict=True) if across else table)
    )
    assert [die.name for die in tally(text).dice] == dice.split()


def test_english_lists_are_not_held_up_by_other_languages_words():
    names = class_list("Name,Kind", "{f} {s},pupil", footer="Sam Appel,pupil")
    assert labels(names) == [*CLASS, "Sam Appel"]
