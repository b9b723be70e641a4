"""Assignments, and what comes of them."""

from service.api.endpoints import Endpoint
from service.formats.classroom.spreadsheets import CSV, XLSX
from service.operations.classroom import answer_sheets, assignments, mending, own_problems, papers, results
from service.schemas.classroom import replies, requests
from service.schemas.runs import LanguageQuery

_ASSIGNMENT = replies.AssignmentSchema

ENDPOINTS = [
    Endpoint(
        "POST",
        "/assignments",
        assignments.create_assignment,
        "Set an assignment, or preview it with its warnings",
        body=requests.AssignmentRequestSchema,
        replies={201: _ASSIGNMENT, 200: _ASSIGNMENT},
        heavy=True,
    ),
    Endpoint(
        "GET",
        "/assignments",
        assignments.list_assignments,
        "List the assignments, newest first",
        query=requests.AssignmentsQuery,
        replies={200: replies.AssignmentListSchema},
    ),
    Endpoint("GET", "/assignments/{id}", assignments.get_assignment, "Get an assignment", replies={200: _ASSIGNMENT}),
    Endpoint(
        "PATCH",
        "/assignments/{id}",
        mending.change_assignment,
        "Change an assignment or mend its exercises; marks stay until a regrade",
        body=requests.AssignmentChangeSchema,
        replies={200: _ASSIGNMENT},
        heavy=True,
    ),
    Endpoint(
        "DELETE",
        "/assignments/{id}",
        assignments.delete_assignment,
        "Delete an assignment with its submissions",
        replies={204: None},
    ),
    Endpoint(
        "POST",
        "/assignments/{id}/prepare",
        own_problems.prepare_problems,
        "Go on making the students' own problems",
        replies={200: replies.PreparationSchema},
        heavy=True,
    ),
    Endpoint(
        "POST",
        "/assignments/{id}/regrade",
        mending.regrade,
        "Grade the submissions again, or see whose marks that would change",
        body=requests.RegradeRequestSchema,
        replies={200: replies.RegradeSchema},
        heavy=True,
    ),
    Endpoint(
        "POST",
        "/assignments/{id}/extensions",
        assignments.give_extension,
        "Give one student a later deadline",
        body=requests.ExtensionRequestSchema,
        replies={201: replies.ExtensionSchema},
    ),
    Endpoint(
        "DELETE",
        "/assignments/{id}/extensions/{student_id}",
        assignments.withdraw_extension,
        "Withdraw an extension",
        replies={204: None},
    ),
    Endpoint(
        "POST",
        "/assignments/{id}/answer-sheets",
        answer_sheets.grade_answer_sheet,
        "Grade a whole class from one file, as a form exports it",
        query=requests.UploadQuery,
        body=(CSV, XLSX, "multipart/form-data"),
        replies={201: replies.AnswerSheetSchema, 200: replies.AnswerSheetSchema},
        heavy=True,
    ),
    Endpoint(
        "GET",
        "/assignments/{id}/answer-sheets",
        answer_sheets.get_empty_answer_sheet,
        "Get an empty answer sheet to fill in",
        query=LanguageQuery,
        replies={200: (CSV,)},
    ),
    Endpoint(
        "GET",
        "/assignments/{id}/gradebook",
        results.get_gradebook,
        "Get the marks, also as Canvas or Moodle imports them",
        query=requests.GradebookQuery,
        replies={200: (replies.GradebookSchema, CSV, XLSX)},
        heavy=True,
    ),
    Endpoint(
        "GET",
        "/assignments/{id}/report",
        results.get_report,
        "Get the class's misconceptions, most common first",
        query=LanguageQuery,
        replies={200: replies.ReportSchema},
        heavy=True,
    ),
    Endpoint(
        "GET",
        "/assignments/{id}/sheets",
        papers.get_sheets,
        "Get printable papers, or their key",
        query=requests.SheetsQuery,
        replies={200: ("text/html",)},
        heavy=True,
    ),
]
