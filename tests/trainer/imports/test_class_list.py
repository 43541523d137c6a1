import pytest

from content.errors import Refusal
from tests.support.tables import workbook, zipped
from trainer.imports.class_list import Reason, read_class_list
from trainer.imports.columns import Choices
from trainer.imports.table import TableFile

MIA, TOM = "Mia Novak", "Tom Okafor"


def children(source, class_name=None):
    source = TableFile.pasted(source) if isinstance(source, str) else source
    return [tuple(child) for child in read_class_list(source, class_name).children]


EXPORTS = {
    "OneRoster 1.1": (
        "sourcedId,status,enabledUser,role,username,givenName,familyName,middleName,grades,password\n"
        "s1,active,true,student,mn,Mia,Novak,Eva,01,x\ns2,tobedeleted,true,student,g,Gus,Old,,01,x\n"
        "s3,,false,student,o,Olga,Off,,01,x\nt1,,true,teacher,jp,Jo,Park,,,x\np1,,true,guardian,e,Eva,Novak,,,x",
        [(MIA, None, "s1")],
    ),
    "OneRoster 1.2": (
        "sourcedId,enabledUser,givenName,familyName,grades,preferredGivenName,primaryOrgSourcedId\n"
        "s1,true,Mia,Novak,01,,o1\nt1,true,Jo,Park,,,o1",
        [(MIA, None, "s1")],
    ),
    "Google Classroom": (
        "Last Name,First Name,Email Address,Quiz\nDate,,,1-Sep\nPoints,,,10\nNovak,Mia,m@x.org,8\nClass average,,,8",
        [(MIA, None, None)],
    ),
    "Google Admin": (
        "First Name [Required],Last Name [Required],Status [READ ONLY]\nMia,Novak,Active\nGus,Old,Suspended",
        [(MIA, None, None)],
    ),
    "Clever": (
        "School_id,Student_id,Student_number,Last_name,Middle_name,First_name,Grade,Contact_name\n"
        "7,501,9001,Novak,Eva,Mia,1,Eva Novak",
        [(MIA, None, "501")],
    ),
    "Canvas": (
        "Student,ID,SIS User ID,Section,Quiz (1)\n,,,,Manual Posting\n    Points Possible,,,,10\n"
        '"Novak, Mia",77,s1,1B,8\n'
        '"Student, Test",99,,1B,',
        [(MIA, "1B", "s1")],
    ),
    "Moodle": (
        '"First name","Last name","ID number","Email address",Groups\nMia,Novak,,m@x.org,1B',
        [(MIA, "1B", None)],
    ),
    "Teams": (
        "1. Summary\nMeeting title\tMaths\n\n2. Participants\nName\tFirst Join\tEmail\tRole\n"
        "Jo Park\t9:00\tj@x.org\tOrganizer\nMia Novak\t9:01\tm@x.org\tAttendee\nMia Novak\t9:20\tm@x.org\tAttendee",
        [(MIA, None, None)],
    ),
    "PowerSchool": (
        "Student_Number\tLastFirst\tGrade_Level\tHome_Room\tEnroll_Status\tMother\n"
        "9001\tNovak, Mia\t1\t1B\t0\tEva\n9002\tOld, Gus\t1\t1B\t2\tAnn",
        [(MIA, "1B", "9001")],
    ),
    "SIMS": (
        "Surname,Forename,Year,Reg,UPN,Parent Name,Parent Surname\nNovak,Mia,1,Owls,A1,Eva,Kral\nTotal: 1 pupil",
        [(MIA, "Owls", "A1")],
    ),
    "name and surname": ("Name,Surname\nMia,Novak\nTom Okafor,Okafor", [(MIA, None, None), (TOM, None, None)]),
    "pupil and another name": ("Name,Pupil name\nEva Kral,Mia Novak", [(MIA, None, None)]),
    "Russian register": (
        "№ п/п;Фамилия;Имя;Отчество;Класс;Литера;ФИО родителя;Статус\n1;Орлов;Пётр;Ильич;1;Б;Орлова Анна;учится\n"
        "2;Котов;Ян;Ильич;1;Б;;выбыл\n3;;;;;;;\nИтого;2\n;Классный руководитель: Белова А. А.",
        [("Орлов Пётр", "1Б", None)],
    ),
    "classes in sections": (
        "Class 1A\nNo,Name\n1,Mia Novak\n\nClass 1B\nNo,Name\n1,Tom Okafor",
        [(MIA, "1A", None), (TOM, "1B", None)],
    ),
    "Google Classroom, by GAM": (
        "courseId,courseName,userRole,userId,profile.name.givenName,profile.name.familyName,profile.emailAddress\n"
        "77,1B,STUDENT,105,Mia,Novak,m@x.org\n77,1B,TEACHER,106,Jo,Park,j@x.org",
        [(MIA, "1B", "105")],
    ),
    "Google Admin, with staff": (
        "First Name [Required],Last Name [Required],Org Unit Path [Required]\nMia,Novak,/Students/Y1\nJo,Park,/Staff",
        [(MIA, None, None)],
    ),
    "a Russian register with a year and a letter": (
        "№;Ф.И.О. обучающегося;Параллель;Литера;СНИЛС;Дата выбытия\n1;2;3;4;5;6\n"
        "1;Орлов Пётр Ильич;1;Б;11223344;\n2;Котов Ян;1;Б;11223355;01.09.2026",
        [("Орлов Пётр Ильич", "1Б", None)],
    ),
    "a letter in both columns": ("ФИО;Класс;Литера\nКотов Ян;1Б;Б", [("Котов Ян", "1Б", None)]),
    "transliterated": ("FIO;ClassId\nКотов Ян Ильич;7", [("Котов Ян Ильич", "7", None)]),
    "a template with guidance": (
        "PUPIL_FIRST_NAME,PUPIL_LAST_NAME,PUPIL_SET\nRequired: name,Required: surname,Optional\nMia,Novak,1B",
        [(MIA, "1B", None)],
    ),
    "two rows of headings": ("first_name,last_name\nGiven name,Surname\nMia,Novak", [(MIA, None, None)]),
    "sections of two grades": ("Name,Grade,Section\nMia,1,A\nTom,2,A", [("Mia", "1A", None), ("Tom", "2A", None)]),
    "a grade that is a class": ("Name,Grade\nMia,1B", [("Mia", "1B", None)]),
    "an unknown id heading": ("local_id,name\n501,Mia", [("Mia", None, "501")]),
    "ids by their values": ("Matr.,name\nP-501,Mia\nP-502,Tom", [("Mia", None, "P-501"), ("Tom", None, "P-502")]),
    "ids without a header": ("40112\tMia\t1B\n40377\tTom\t1B", [("Mia", "1B", "40112"), ("Tom", "1B", "40377")]),
    "ids from a spreadsheet": ("id,name\n40112.0,Mia\n1.23457E+11,Tom", [("Mia", None, "40112"), ("Tom", None, None)]),
    "one id for all": ("id,name\n77,Mia\n77,Tom", [("Mia", None, None), ("Tom", None, None)]),
    "numbers that are no ids": (
        "name,Passcode,Tel,Postcode,Born,x,Height,Family ID parent\nMia,4821,5550101,10115,43538,2019,121,7001",
        [("Mia", None, None)],
    ),
    "roles by their values": ("name,Kind\nMia,Pupil\nJo,Student teacher\nEva,Parent", [("Mia", None, None)]),
    "roles under another heading": ("ФИО;Статус\nКотов Ян;ученик\nБелова Анна;учитель", [("Котов Ян", None, None)]),
    "roles for a group": ("name,group\nMia,Students\nJo,Staff", [("Mia", None, None)]),
    "roles without a header": ("Mia,Student\nJo,Teacher\nTom,Student", [("Mia", None, None), ("Tom", None, None)]),
    "whom to call": ("name,Who\nMia,Mother\nTom,Child minder", [("Mia", None, None), ("Tom", None, None)]),
    "reading levels": ("name,Lexile,Reading book\nMia,1020,2a", [("Mia", None, None)]),
    "codes for names": ("A101,1A\nA102,1B", [("A101", "1A", None), ("A102", "1B", None)]),
    "a name that is a heading": ("Reg\nMia", [("Reg", None, None), ("Mia", None, None)]),
    "parts in a play": ("name,role\nMia,Wolf\nTom,", [("Mia", None, None), ("Tom", None, None)]),
    "names by their values": ("Leerlingnaam,Klas\nMia Novak,1B", [(MIA, "1B", None)]),
    "ids that count rows": ("id,name\n1,Mia Novak\n2,Mia Novak", [(MIA, None, None)] * 2),
}


@pytest.mark.parametrize("system", EXPORTS)
def test_exports_of_school_systems(system):
    text, expected = EXPORTS[system]
    assert children(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Mia Novak\nTom Okafor",
        "Our owls\n\n1. Mia Novak\n2) Tom Okafor\n",
        "1 Mia Novak\n2 Tom  Okafor",
        "Class list, autumn\n• Mia Novak\n- Tom Okafor\nTotal: 2",
        "Class 1B\nMia Novak,\nTom Okafor,",
        "Novak, Mia\nOkafor, Tom",
        "1. Novak, Mia\n2. Okafor, Tom",
        "1\tMia Novak\t14.03.2019\tm@x.org\n2\tTom Okafor\t02.11.2019\t",
        "Teachers\nJo Park\nStudents\nMia Novak\nTom Okafor",
    ],
)
def test_pasted_lists(text):
    assert children(text) == [(MIA, None, None), (TOM, None, None)]


@pytest.mark.parametrize(
    "text",
    ["Mia Novak,1A\nTom Okafor,1B", "1;1A;Mia Novak\n2;1B;Tom Okafor", "Class 1A\nMia Novak\nClass 1B\nTom Okafor"],
)
def test_classes_without_a_header(text):
    assert children(text) == [(MIA, "1A", None), (TOM, "1B", None)]


def test_names_on_one_line():
    assert [name for name, *_ in children("Mia, Tom, Anna Lee")] == ["Mia", "Tom", "Anna Lee"]


@pytest.mark.parametrize("header", ["name\n", ""])
def test_odd_names_stay_as_they_are(header):
    names = ["Ann[/]", "Zoë", "Алёна", "李明", "O'Neil", "=1+1", "<b>Mia", "#Bob", "Child 001", "N" * 200]
    assert [name for name, *_ in children(header + "\n".join(names))] == names


def test_a_given_class_is_for_everyone():
    assert children("name,class\nMia,1A\nTom,", " 2C ") == [("Mia", "2C", None), ("Tom", "2C", None)]


def test_skipped_rows_say_why():
    skipped = read_class_list(TableFile.pasted(EXPORTS["OneRoster 1.1"][0])).skipped
    assert [row.reason for row in skipped] == [Reason.INACTIVE, Reason.INACTIVE, Reason.ADULT, Reason.ADULT]


def test_every_row_that_is_left_out_is_named_with_its_line():
    text = "Autumn term\nid,name\nRequired,Required\nu1,Mia\nu1,Mia\nu2,\nClass 1B\nTotal: 1"
    assert [tuple(row) for row in read_class_list(TableFile.pasted(text)).skipped] == [
        ("Autumn term", Reason.TITLE, 1),
        ("Required", Reason.GUIDANCE, 3),
        ("Mia", Reason.REPEATED, 5),
        ("u2", Reason.NO_NAME, 6),
        ("Class 1B", Reason.TITLE, 7),
        ("Total: 1", Reason.NO_NAME, 8),
    ]


@pytest.mark.parametrize(
    "title", ["Year 1", "First Grade", "Reading List", "Owls Class", "Mrs Park's list", "Register"]
)
def test_a_title_is_named_and_a_name_that_is_like_one_stays(title):
    names = ["Nina Year", "Colin List", "Анна Классен"]
    assert [name for name, *_ in children("\n".join(names))] == names
    read = read_class_list(TableFile.pasted("\n".join([title, *names])))
    assert ([child.name for child in read.children], read.skipped) == (names, [(title, Reason.TITLE, 1)])


def test_the_notes_say_what_each_column_was_taken_for():
    assert read_class_list(TableFile.pasted("Pupil,Set,Born,\nMia,1B,2019,x")).notes == [
        "Columns: “Pupil”: the whole name; “Set”: the class, by its values.",
        "Not kept: “Born”, column 4.",
    ]


def chosen(text, *options):
    return [tuple(child) for child in read_class_list(TableFile.pasted(text), None, Choices.typed(options)).children]


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        (
            "Lista\nImię;Nazwisko;Oddział\nMia;Novak;Sowy",
            ["first=imię", "LAST = Nazwisko", "class=3"],
            (MIA, "Sowy", None),
        ),
        ("Name,Known as,Class\nAmelia Novak,Mia,1B", ["name=Known as", "class="], ("Mia", None, None)),
        ("First name,Last name,Nick\nAmelia,Novak,Mia", ["name=Nick"], ("Mia", None, None)),
        ("First name,Last name\nMia,Novak", ["last="], ("Mia", None, None)),
        ("Novak\tMia", ["first=2", "last=1"], (MIA, None, None)),
        ("name,name\nEva,Mia", ["name=2"], ("Mia", None, None)),
        ("id,name,Code\n40112,Mia,1", ["id=Code"], ("Mia", None, "1")),
        ("id,name\n40112,Mia", ["id="], ("Mia", None, None)),
        ("name,x\nMia,S\nJo,T", ["role=x"], ("Mia", None, None)),
        ("name,role\nMia,Teacher", ["role="], ("Mia", None, None)),
    ],
)
def test_the_teacher_says_which_column_is_what(text, options, expected):
    assert chosen(text, *options) == [expected]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["name"], "ROLE=HEADING"),
        (["age=Born"], "name, first, last, class, id, role"),
        (["id=Born", "id=Name"], "once for each"),
        (["class=Set"], "“Set” does not name one column.*1 Name, 2 Born"),
        (["class=3"], "does not name one column"),
        (["class=1", "name=Name"], "two roles"),
        (["name="], "which column"),
    ],
)
def test_a_choice_that_cannot_be_met_is_refused(options, message):
    with pytest.raises(Refusal, match=message):
        chosen("Name,Born\nMia,2019", *options)


def test_oneroster_roles_come_from_the_zip_or_the_folder(tmp_path):
    files = {
        "users.csv": "sourcedId,givenName,familyName,grades,primaryOrgSourcedId\ns1,Mia,Novak,,o\nt1,Jo,Park,,o",
        "roles.csv": "sourcedId,userSourcedId,roleType,role\nr1,s1,primary,student\nr2,t1,primary,teacher",
    }
    assert children(TableFile.of_bytes(zipped(files))) == [(MIA, None, "s1")]
    (tmp_path / "users.csv").write_text(files["users.csv"])
    with pytest.raises(Refusal, match=r"roles\.csv"):
        children(TableFile.file(tmp_path / "users.csv"))
    (tmp_path / "roles.csv").write_text(files["roles.csv"])
    assert children(TableFile.file(tmp_path / "users.csv")) == [(MIA, None, "s1")]


def test_a_sheet_for_each_class():
    sheets = {"1A": [["name"], ["Mia"]], "1 Б": [["name"], ["Mia"]], "Teachers": [["name"], ["Jo"]]}
    assert children(TableFile.of_bytes(workbook(sheets))) == [("Mia", "1A", None), ("Mia", "1 Б", None)]


def test_sheets_that_may_or_may_not_be_classes_need_a_choice():
    source = TableFile.of_bytes(workbook({"Autumn": [["name"], ["Mia"]], "Spring": [["name"], ["Mia"], ["Tom"]]}))
    with pytest.raises(Refusal, match="Autumn, Spring"):
        children(source)
    assert len(children(source.only("spring"))) == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no children"),
        ("name,class\n", "no children"),
        ("Mia Novak,Eva Kral\nTom Okafor,Ada Obi", "which column"),
        ("colour,size\nred,3", "which column"),
        ("class,teacher\nOwls,Jo Park", "which column"),
        ("name\nMia\n" + "N" * 201, "Line 3: A name can have at most 200"),
        ("name,class\n14.03.2019,1B", "Line 2: “14.03.2019” is not a name"),
        ("Pupils\nMia,1B", "Line 2: “Mia,1B” is not a name"),
        ("Once upon a time there were three little pigs who left home", "Line 1: .* is not a name"),
    ],
)
def test_an_ambiguous_list_is_refused_with_its_cause(text, message):
    with pytest.raises(Refusal, match=message):
        children(text)


@pytest.mark.slow
def test_the_longest_list():
    longest = "name\n" + "Mia\n" * 20_000
    assert len(children(longest)) == 20_000
    with pytest.raises(Refusal, match="at most 20000"):
        children(longest + "Tom")
