"""Zips, and rosters that keep roles and classes in files of their own."""

from datetime import date

import pytest

from content.errors import Refusal
from tests.support.tables import workbook, zipped
from trainer.imports.class_list import read_class_list
from trainer.imports.columns import Choices
from trainer.imports.table import TableFile

BOTH = [("Mia Novak", "1A", "s1"), ("Tom Okafor", "1B", "s2")]
ROSTERS = {
    "OneRoster 1.1": {
        "manifest.csv": "propertyName,value\noneroster.version,1.1",
        "users.csv": "sourcedId,role,givenName,familyName\n"
        "s1,student,Mia,Novak\ns2,student,Tom,Okafor\nt1,teacher,Jo,Park",
        "classes.csv": "sourcedId,title,classCode,classType\nc0,Music,M,scheduled\nc1,1A,,homeroom\nc2,1B,,homeroom",
        "enrollments.csv": "sourcedId,status,classSourcedId,userSourcedId,role,endDate\ne0,,c0,s1,student,\n"
        "e1,,c2,s1,student,2026-01-31\ne2,,c1,s1,student,\ne3,tobedeleted,c1,s2,student,\ne4,,c2,s2,student,",
    },
    "SDS v2.1": {
        "users.csv": "sourcedId,username,givenName,familyName,activeDirectoryMatchId\n"
        "s1,m,Mia,Novak,\ns2,t,Tom,Okafor,\nt1,j,Jo,Park,\np1,e,Eva,Novak,",
        "roles.csv": "userSourcedId,orgSourcedId,role\ns1,o,student\ns2,o,student\nt1,o,teacher",
        "classes.csv": "sourcedId,orgSourcedId,title\nc1,o,1A\nc2,o,1B",
        "enrollments.csv": "classSourcedId,userSourcedId,role\nc1,s1,student\nc2,s2,student\nc1,t1,teacher",
        "relationships.csv": "userSourcedId,relationshipUserSourcedId,relationshipRole\ns1,p1,guardian",
    },
    "SDS classic": {
        "Student.csv": "SIS ID,School SIS ID,Username,First Name,Last Name\ns1,o,m,Mia,Novak\ns2,o,t,Tom,Okafor",
        "Teacher.csv": "SIS ID,School SIS ID,Username,First Name,Last Name\nt1,o,j,Jo,Park",
        "User.csv": "Email,First Name,Last Name\ne@x.org,Eva,Novak",
        "Section.csv": "SIS ID,School SIS ID,Section Name\nc1,o,1A\nc2,o,1B",
        "StudentEnrollment.csv": "Section SIS ID,SIS ID\nc1,s1\nc2,s2",
    },
    "SDS classic, British": {
        "Student.csv": "ID,School DfE Number,First Name,Last Name,Student Number\n"
        "s2,o,Mia,Novak,s1\ns1,o,Tom,Okafor,s2",
        "Section.csv": "ID,School DfE Number,Section Name\nc1,o,1A\nc2,o,1B",
        "StudentEnrollment.csv": "Section ID,ID\nc1,s2\nc2,s1",
    },
    "Clever": {
        "students.csv": "School_id,Student_id,First_name,Last_name\no,s1,Mia,Novak\no,s2,Tom,Okafor",
        "sections.csv": "Section_id,Name,Subject\nc0,Choir,arts and music\nc1,1A,math\nc2,1B,math",
        "enrollments.csv": "School_id,Section_id,Student_id\no,c0,s1\no,c1,s1\no,c2,s2",
    },
    "Apple School Manager": {
        "students.csv": "person_id,first_name,last_name,grade_level\ns1,Mia,Novak,1\ns2,Tom,Okafor,1",
        "classes.csv": "class_id,class_number,course_id\nc1,1A,m\nc2,1B,m",
        "rosters.csv": "roster_id,class_id,student_id\nr1,c1,s1\nr2,c2,s2",
    },
}


def read(files, *columns):
    return read_class_list(TableFile.of_bytes(zipped(files)), None, Choices.typed(columns), date(2026, 9, 14))


@pytest.mark.parametrize("system", ROSTERS)
def test_a_roster_is_read_with_its_classes_and_roles(system, tmp_path):
    files = ROSTERS[system]
    from_a_mac = {f"export/{name}": text for name, text in files.items()} | {"__MACOSX/export/._users.csv": "\0"}
    assert read(files).children == read(from_a_mac).children == BOTH
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    people = next(name for name in files if name != "manifest.csv")
    assert read_class_list(TableFile.file(tmp_path / people)).children == BOTH


@pytest.mark.parametrize(("column", "ids"), [("id=username", ["m", "t"]), ("id=", [None, None])])
def test_roles_and_classes_do_not_depend_on_which_id_is_kept(column, ids):
    assert read(ROSTERS["SDS v2.1"], column).children == [("Mia Novak", "1A", ids[0]), ("Tom Okafor", "1B", ids[1])]


def test_a_files_own_row_numbers_are_not_taken_for_children():
    files = {"students.csv": "id,name\n1,Mia\n2,Tom", "enrollments.csv": "id,class_id,who\n1,1B,2\n2,1A,1"}
    assert [child.class_name for child in read(files).children] == [None, None]


def test_the_preview_says_where_roles_and_classes_came_from():
    found = read(ROSTERS["SDS v2.1"])
    assert [(row.text, row.reason.label) for row in found.skipped] == [
        ("Jo Park", "not a pupil"),
        ("Eva Novak", "not a pupil"),
    ]
    assert found.notes[-2:] == [
        "Who is a pupil comes from roles.csv.",
        "The classes come from enrollments.csv, classes.csv.",
    ]
    assert "In several classes: 1." in read(ROSTERS["Clever"]).notes[-1]


def test_users_without_their_roles_are_refused_and_so_are_another_exports_roles():
    users = {"users.csv": ROSTERS["SDS v2.1"]["users.csv"]}
    for files in (users, users | {"roles.csv": "userSourcedId,role\nx9,student"}):
        with pytest.raises(Refusal, match="does not say who is a pupil"):
            read(files)


def test_two_classes_with_one_title_stay_two():
    classes = {"classes.csv": "sourcedId,title,classCode\nc1,Homeroom,R4\nc2,Homeroom,R5"}
    assert [child.class_name for child in read(ROSTERS["SDS v2.1"] | classes).children] == [
        "Homeroom (R4)",
        "Homeroom (R5)",
    ]


def test_roles_and_enrolments_that_have_ended_are_left_out():
    roles = "userSourcedId,role,roleEndDate\ns1,student,2027-07-31\ns2,student,2026-07-31\nt1,teacher,"
    members = "classSourcedId,userSourcedId,role,endDate\nc1,s1,student,2026-07-31\nc2,s1,student,2027-07-31"
    # The class that has ended is the home room, which would otherwise be preferred.
    classes = "sourcedId,title,classType\nc1,1A,homeroom\nc2,2A,scheduled"
    files = ROSTERS["SDS v2.1"] | {"roles.csv": roles, "enrollments.csv": members, "classes.csv": classes}
    found = read(files)
    assert found.children == [("Mia Novak", "2A", "s1")]
    assert (found.skipped[0].text, found.skipped[0].reason.label) == ("Tom Okafor", "inactive")


def test_a_fault_names_its_file():
    with pytest.raises(Refusal, match=r"rosters\.csv: Line 2: a quotation mark"):
        read(ROSTERS["Apple School Manager"] | {"rosters.csv": 'class_id,student_id\n"c1,s1'})


def test_other_zips_are_read_as_the_files_in_them():
    assert read({"list.xlsx": workbook({"List": [["name"], ["Mia"]]})}).children == [("Mia", None, None)]
    assert read({"1A.csv": "name\nMia", "1B.csv": "name\nTom"}).children == [("Mia", "1A", None), ("Tom", "1B", None)]
    with pytest.raises(Refusal, match="several lists"):
        read({"north/users.csv": "name\nMia", "south/users.csv": "name\nTom"})
