/** The part of Linear's published schema that Errand uses. Check a field against that schema before adding it here. */

import {
  buildSchema,
  executeSync,
  type FieldNode,
  getOperationAST,
  getVariableValues,
  Kind,
  parse,
  type SelectionSetNode,
  validate,
  valueFromASTUntyped,
} from "graphql";

const MAX_COMPLEXITY = 10_000;
const PAGING = "first: Int, after: String, orderBy: PaginationOrderBy";
const LISTED = ["Issue", "IssueHistory", "IssueLabel", "Project", "Team", "User", "WorkflowState"];

const schema = buildSchema(`
  scalar DateTime
  scalar DateTimeOrDuration
  scalar TimelessDate
  enum PaginationOrderBy { createdAt updatedAt }
  type PageInfo { hasNextPage: Boolean!, endCursor: String }
  ${LISTED.map((node) => `type ${node}Connection { nodes: [${node}!]!, pageInfo: PageInfo! }`).join("\n")}

  type Cycle { startsAt: DateTime!, endsAt: DateTime! }
  type IssueLabel { id: ID!, name: String!, isGroup: Boolean!, parent: IssueLabel, team: Team }
  type Project { id: ID!, name: String! }
  type Team { id: ID!, key: String!, name: String! }
  type User { id: ID!, name: String!, displayName: String!, email: String! }
  type WorkflowState { id: ID!, name: String!, type: String! }
  type Issue {
    id: ID!, identifier: String!, title: String!, description: String, url: String!, priority: Float!, trashed: Boolean
    createdAt: DateTime!, updatedAt: DateTime!, startedAt: DateTime, completedAt: DateTime, dueDate: TimelessDate
    state: WorkflowState!, team: Team!, project: Project, cycle: Cycle, assignee: User, creator: User
    labels(${PAGING}): IssueLabelConnection!
    history(${PAGING}): IssueHistoryConnection!
  }
  type IssueHistory {
    id: ID!, updatedAt: DateTime!, actor: User, fromState: WorkflowState, toState: WorkflowState, toAssignee: User
    fromAssigneeId: String, addedLabels: [IssueLabel!], toPriority: Float, toTitle: String, toDueDate: TimelessDate
  }

  input IDComparator { in: [ID!] }
  input StringComparator { nin: [String!] }
  input DateComparator { gte: DateTimeOrDuration }
  input NullableDateComparator { gte: DateTimeOrDuration }
  input TeamFilter { id: IDComparator }
  input TeamCollectionFilter { some: TeamFilter }
  input ProjectFilter { accessibleTeams: TeamCollectionFilter }
  input WorkflowStateFilter { team: TeamFilter, type: StringComparator }
  input IssueFilter {
    or: [IssueFilter!], team: TeamFilter, state: WorkflowStateFilter, createdAt: DateComparator
    updatedAt: DateComparator, startedAt: NullableDateComparator, completedAt: NullableDateComparator
  }
  type Query {
    viewer: User!
    issue(id: String!): Issue!
    issues(filter: IssueFilter, ${PAGING}): IssueConnection!
    issueLabels(${PAGING}): IssueLabelConnection!
    projects(filter: ProjectFilter, ${PAGING}): ProjectConnection!
    workflowStates(filter: WorkflowStateFilter, ${PAGING}): WorkflowStateConnection!
    teams(${PAGING}): TeamConnection!
    users(${PAGING}): UserConnection!
  }

  input IssueCreateInput {
    id: String, teamId: String!, title: String, description: String, priority: Int, assigneeId: String, labelIds: [String!]
  }
  input IssueUpdateInput {
    assigneeId: String, priority: Int, stateId: String, addedLabelIds: [String!], removedLabelIds: [String!]
  }
  input CommentCreateInput { id: String, issueId: String, body: String }
  type IssuePayload { success: Boolean!, issue: Issue }
  type CommentPayload { success: Boolean! }
  type Mutation {
    issueCreate(input: IssueCreateInput!): IssuePayload!
    issueUpdate(id: String!, input: IssueUpdateInput!): IssuePayload!
    commentCreate(input: CommentCreateInput!): CommentPayload!
  }
`);

type Variables = Record<string, unknown>;

/** A value costs 0.1 and an object 1, and a list of nodes multiplies by the size of its page. */
function complexityOf({ selections }: SelectionSetNode, variables: Variables, pageSize = 50): number {
  const costOf = ({ name, selectionSet, arguments: given }: FieldNode) => {
    if (!selectionSet) return 0.1;
    const first = given?.find((argument) => argument.name.value === "first")?.value;
    const inside = complexityOf(selectionSet, variables, first && Number(valueFromASTUntyped(first, variables)));
    return (1 + inside) * (name.value === "nodes" ? pageSize : 1);
  };
  return selections.reduce((sum, field) => sum + (field.kind === Kind.FIELD ? costOf(field) : 0), 0);
}

/** Why Linear would refuse a request without running it. */
export function faultIn(query: string, variables: Variables): string | undefined {
  const document = parse(query);
  const operation = getOperationAST(document);
  if (!operation) return "Send one operation.";
  const fault =
    validate(schema, document)[0] ??
    getVariableValues(schema, operation.variableDefinitions ?? [], variables).errors?.[0];
  if (fault) return fault.message;
  return complexityOf(operation.selectionSet, variables) > MAX_COMPLEXITY ? "Query too complex" : undefined;
}

/** Only what the query names, at every depth. */
export function selected(query: string, variableValues: Variables, rootValue: object) {
  return executeSync({ schema, document: parse(query), variableValues, rootValue });
}
