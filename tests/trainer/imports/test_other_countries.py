"""Lists as schools in other countries keep them, and the questions asked where one cannot be read for sure."""

from datetime import date

import pytest

from content.errors import Refusal
from content.headings import ColumnKind, headings_for
from tests.support.tables import workbook
from trainer.imports.class_list import Reason, read_class_list
from trainer.imports.columns import Choices
from trainer.imports.doubts import Doubt
from trainer.imports.table import TableFile, heading_key

TODAY = date(2026, 9, 14)


def read(text, *options, class_name=None):
    return read_class_list(TableFile.pasted(text), class_name, Choices.typed(options), TODAY)


def shown(class_list):
    return "; ".join(f"{child.name} / {child.class_name}" for child in class_list.children)


LISTS = {
    "German, with a login": (
        "name\tlongName\tforeName\tgender\tklasse.name\nKochIda\tKoch\tIda\tf\t1a\nAydinCan\tAydin\tCan\tm\t2b",
        "Ida Koch / 1a; Can Aydin / 2b",
    ),
    "German, where Name is the surname": (
        "Klassenliste\nNr.;Name;Vorname;Geschlecht;Klasse\n1;Weiß;Ida;w;1a\n2;von der Heide;Can;m;1b\nGesamt: 2",
        "Ida Weiß / 1a; Can von der Heide / 1b",
    ),
    "German, where Name is the whole name": ("Name;Vorname;Klasse\nKoch, Ida;Ida;1a", "Ida Koch / 1a"),
    "German, surname first": ("Name, Vorname;Klasse\nKoch Ida;1a\nAydin, Can;1a", "Ida Koch / 1a; Can Aydin / 1a"),
    "German, with staff and leavers": (
        "Familienname;Rufname;Vornamen;Jahrgang;Zug;Rolle;Austrittsdatum\nKoch;Ida;Ida Marie;1;a;Schülerin;31.07.2030\n"
        "Alt;Udo;Udo;1;a;Schüler;31.07.2026\nRoth;Eva;Eva;;;Lehrkraft;",
        "Ida Koch / 1a",
    ),
    "German, under headlines": ("Klasse 1a\nIda Koch\nKlasse 1b\nCan Aydin", "Ida Koch / 1a; Can Aydin / 1b"),
    "French": (
        "Nom élève;Nom d'usage élève;Prénom élève;Date naissance;Sexe;Cycle;Niveau;Libellé classe;Nom responsable\n"
        "ROUX;;Léa;2019-03-04;F;CYCLE II;CP;CP A;ROUX\nLE GALL;;Noé;2018-05-06;M;CYCLE II;CE1;CE1-CE2;PETIT",
        "Léa ROUX / CP A; Noé LE GALL / CE1-CE2",
    ),
    "French, without accents": ("NOM;PRENOM;DIVISION\nRoux;Léa;CE1 B", "Léa Roux / CE1 B"),
    "French, in one column": (
        "Élève;Classe\nROUX Léa;CP\nLE GALL Jean Noé;CE1\nEffectif : 2",
        "Léa ROUX / CP; Jean Noé LE GALL / CE1",
    ),
    "French, pasted": ("Liste des élèves\nROUX Léa\tCP\nPETIT Noé\tCE1", "Léa ROUX / CP; Noé PETIT / CE1"),
    "Dutch": (
        "Leerlingnummer;Voornamen;Roepnaam;Voorvoegsel;Achternaam;Leerjaar;Groep\n"
        "7001;Johannes;Jan;van 't;Hof;3;3/4\n7002;Saar;Saar;;Bos;4;4B",
        "Jan van 't Hof / 3/4; Saar Bos / 4B",
    ),
    "Flemish": (
        "Naam;Voornaam;Klas\nDe Smet;Lotte;1A\nVan den Berg;Wout;1B",
        "Lotte De Smet / 1A; Wout Van den Berg / 1B",
    ),
    "Dutch, in one column": ("Leerling;Stamgroep\nHof, Jan van 't;Groep 3", "Jan van 't Hof / Groep 3"),
    "Spanish, with two surnames": (
        "Primer apellido;Segundo apellido;Nombre;Curso;Grupo\nRuiz;Díaz;María José;1º;A\nSoto;;Iván;2º;A",
        "María José Ruiz Díaz / 1º A; Iván Soto / 2º A",
    ),
    "Spanish, with leavers": (
        "Alumno/a;Estado Matrícula;Curso;Unidad\nRuiz Díaz, Ana;;1º de Primaria;1º A\nSoto, Iván;Trasladada;1º;1º A",
        "Ana Ruiz Díaz / 1º A",
    ),
    "Mexican": (
        "Apellido paterno,Apellido materno,Nombre(s),Grado,Grupo\nRuiz,Díaz,Ana,1,B",
        "Ana Ruiz Díaz / 1B",
    ),
    "Indian, with a division": ("Name,Class,Division\nRia Sen,1,A\nOm Jain,1,B", "Ria Sen / 1A; Om Jain / 1B"),
    "Indian, with a section": ("Name,Class,Section\nRia Sen,II,A\nOm Jain,II,B", "Ria Sen / II A; Om Jain / II B"),
    "one year's file": ("Name,Grade,Section\nRia Sen,2,A", "Ria Sen / 2A"),
    "a division that is no letter": ("Name,Homeroom,Division\nRia Sen,1A,Lower School", "Ria Sen / 1A"),
    "first names are enough": ("Name,Class,Gender,Notes\nRia,1,Girl,Shy\nOm,2,Boy,Loud", "Ria / 1; Om / 2"),
    "codes in place of names": ("name\nkid1\nkid2", "kid1 / None; kid2 / None"),
}


@pytest.mark.parametrize("case", LISTS)
def test_lists_of_other_countries(case):
    text, expected = LISTS[case]
    assert shown(read(text)) == expected


def test_sheets_named_for_classes_in_other_languages():
    sheets = {
        title: [["Naam"], [name]]
        for title, name in (("Groep 3", "Jan Hof"), ("CP", "Léa Roux"), ("Lehrer", "Eva Roth"))
    }
    assert shown(read_class_list(TableFile.of_bytes(workbook(sheets)))) == "Jan Hof / Groep 3; Léa Roux / CP"


def test_no_heading_of_a_class_list_has_two_meanings():
    fields = ColumnKind.__args__[: ColumnKind.__args__.index("detail") + 1]
    keys = [key for field in fields for key in set(map(heading_key, headings_for(field)))]
    assert {key for key in keys if keys.count(key) > 1} == set()


DOUBTFUL = {
    "a surname alone": (
        "Etunimi,Surname\nAino,Koski\nEino,Laine",
        "only a part",
        "Aino Koski / None; Eino Laine / None",
    ),
    "a first name alone": (
        "Name,Sukunimi\nAino,Koski\nEino,Laine",
        "only a part",
        "Aino Koski / None; Eino Laine / None",
    ),
    "nothing but surnames": ("Surname,Class\nKoski,1A", "only a part", "Koski / 1A"),
    "a login": ("name,Etu,Suku\nKoskiAin,Aino,Koski", "logins", "Aino Koski / None"),
    "a dotted login": ("Student,Oppilas\naino.koski,Aino Koski", "logins", "Aino Koski / None"),
    "a login beside a first name": ("Name,Vorname,Suku\nakoski2,Aino,Koski", "only a part", "Aino Koski / None"),
    "surnames or whole names": ("Name;Vorname\nRuiz Díaz;Ana", "whole names or surnames", "Ana Ruiz Díaz / None"),
    "particles": ("First name,Prefix,Surname\nJan,van,Hof\nSaar,,Bos", "“van”", "Jan van Hof / None; Saar Bos / None"),
    "a parent's name": ("Oppilas;Class;Huoltaja\nAino;1A;Kari Koski", "the children's names", "Aino / 1A"),
    "a parent's name beside two parts": (
        "Etu;Suku;Class;Huoltaja\nAino;Koski;1A;Kari Koski",
        "“Kari",
        "Aino Koski / 1A",
    ),
    "an unknown year and letter": (
        "Nome;Ano;Turma\nAna Luz;1;A\nRui Sá;1;B\nEva Paz;2;A",
        "“Turma”",
        "Ana Luz / 1A; Rui Sá / 1B; Eva Paz / 2A",
    ),
    "a class 1 in every year": (
        "Name,Grade,Class\nAoi Ito,1,1\nRen Abe,2,1",
        "“Grade”",
        "Aoi Ito / 1 1; Ren Abe / 2 1",
    ),
    "half a class": ("Name,Class,Arm\nRia Sen,1,A\nOm Jain,1,B", "“Arm”", "Ria Sen / 1A; Om Jain / 1B"),
    "the other half": (
        "Name,Vuosi,Group\nRia Sen,1,A\nOm Jain,2,A\nJo Li,2,B",
        "“Vuosi”",
        "Ria Sen / 1A; Om Jain / 2A; Jo Li / 2B",
    ),
    "a year and a letter": ("Name,Grade,Arm\nRia Sen,1,A\nOm Jain,2,B", "“Arm”", "Ria Sen / 1A; Om Jain / 2B"),
    "a year beside the class": ("Name,Class,Set\nRia Sen,1,1A\nOm Jain,1,1B", "“Set”", "Ria Sen / 1A; Om Jain / 1B"),
    "a heading like class": ("Name,Klasa\nOla Lis,1\nJan Król,2", "“Klasa”", "Ola Lis / 1; Jan Król / 2"),
    "a level": ("Élève;Niveau\nLéa Roux;CP", "“Niveau”", "Léa Roux / CP"),
    "named groups": (
        "Name,Ryhmä\nA Li,Owls\nB Li,Owls\nC Li,Bees\nD Li,Bees",
        "“Ryhmä”",
        "A Li / Owls; B Li / Owls; C Li / Bees; D Li / Bees",
    ),
}


@pytest.mark.parametrize("case", DOUBTFUL)
def test_a_doubtful_list_is_asked_about_and_every_answer_settles_it(case):
    text, cause, expected = DOUBTFUL[case]
    with pytest.raises(Doubt, match=cause) as raised:
        read(text)
    readings = [
        read_class_list(TableFile.pasted(text), None, Choices().assigning(each)) for each in raised.value.answers
    ]
    assert shown(readings[0]) == expected


def test_a_given_class_leaves_no_doubt_about_the_class():
    assert shown(read(DOUBTFUL["a heading like class"][0], class_name="1B")) == "Ola Lis / 1B; Jan Król / 1B"


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("Name,Class,Arm\nRia Sen,1,A", ["class=Class+Arm"], "Ria Sen / 1A"),
        ("Name,Class,Arm\nRia Sen,1,2", ["class= 2 + arm"], "Ria Sen / 1 2"),
        ("A,B,C\nJan,van,Hof\nSaar,,Bos", ["name=A+B+C"], "Jan van Hof / None; Saar Bos / None"),
        ("Name,Year+Set\nRia Sen,Owls", ["class=Year+Set"], "Ria Sen / Owls"),
    ],
)
def test_several_columns_are_joined_for_one_role(text, options, expected):
    assert shown(read(text, *options)) == expected


@pytest.mark.parametrize("text", ["name,class\nMia,1A\nTom,2 b", "Class 1A\nMia\nTom"])
def test_a_class_that_is_overruled_is_mentioned(text):
    assert "The list names other classes: 1A. Everyone goes into 2B all the same." in read(text, class_name="2B").notes
    assert not any("other classes" in note for note in read("name,class\nMia,2 b", class_name="2B").notes)


@pytest.mark.parametrize(
    ("day", "has_left"),
    [
        *((day, True) for day in ("2026-09-13", "13.09.2026", "1/2/2026", "2026-07-31T00:00:00Z", "1.9.2026, order 5")),
        *((day, False) for day in ("2026-09-14", "6/7/2027", "9999-12-31", "00/00/0000", "1900-01-01", "")),
    ],
)
def test_only_a_leaving_date_that_has_passed_leaves_a_child_out(day, has_left):
    skipped = read(f"name;roleEndDate\nMia;{day}").skipped
    assert [row.reason for row in skipped] == [Reason.INACTIVE] * has_left


def test_a_leaving_date_that_may_or_may_not_have_passed_is_refused():
    with pytest.raises(Refusal, match="12/01/2026 can be read in two ways"):
        read("name,end date\nMia,12/01/2026")
    assert shown(read("name,end date\nMia,12/01/2026\nTom,06/30/2026")) == "Mia / None"


def test_what_a_spreadsheet_has_spoilt_is_neither_a_class_nor_an_id():
    rows = ["Name,Student ID,Grade,Division", "Ria Sen,#N/A,1.0,A", "Om Jain,#DIV/0!,2.0,B", "Jo Li,#A17,2.0,B"]
    children = read("\n".join(rows)).children
    assert children == [("Ria Sen", "1A", None), ("Om Jain", "2B", None), ("Jo Li", "2B", "#A17")]
