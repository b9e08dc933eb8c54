CREATE TABLE "learners" (
	"id" text collate "C" PRIMARY KEY NOT NULL,
	"workspace_id" text collate "C" NOT NULL,
	"owner_id" text collate "C" NOT NULL,
	"bucket" text collate "C" NOT NULL,
	"noun" text collate "C" NOT NULL,
	"revision" text collate "C" NOT NULL,
	"state" text collate "C" NOT NULL,
	"created_at" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "past_readings" (
	"workflow_id" text collate "C" NOT NULL,
	"owner_id" text collate "C" NOT NULL,
	"bucket" text collate "C" NOT NULL,
	"state" text collate "C",
	"failures" bigint NOT NULL,
	"due_at" bigint
);
--> statement-breakpoint
CREATE TABLE "leftovers" (
	"id" text collate "C" PRIMARY KEY NOT NULL,
	"workspace_id" text collate "C" NOT NULL,
	"owner_id" text collate "C" NOT NULL,
	"workflow_id" text collate "C" NOT NULL,
	"call" text collate "C" NOT NULL,
	"due_at" bigint NOT NULL,
	"created_at" bigint NOT NULL
);
--> statement-breakpoint
ALTER TABLE "claims" ADD COLUMN "delivery" text collate "C";--> statement-breakpoint
ALTER TABLE "outcomes" ADD COLUMN "watch" text collate "C";--> statement-breakpoint
ALTER TABLE "outcomes" ADD COLUMN "look_at" bigint;--> statement-breakpoint
ALTER TABLE "outcomes" ADD COLUMN "looked_at" bigint;--> statement-breakpoint
ALTER TABLE "outcomes" ADD COLUMN "noticed" text collate "C";--> statement-breakpoint
ALTER TABLE "outcomes" ADD COLUMN "told_in" text collate "C";--> statement-breakpoint
ALTER TABLE "outbox" ADD COLUMN "report_of" text collate "C";--> statement-breakpoint
ALTER TABLE "users" ADD COLUMN "zone_set_by" text collate "C";--> statement-breakpoint
ALTER TABLE "users" ADD COLUMN "weekly_note" boolean DEFAULT true NOT NULL;--> statement-breakpoint
ALTER TABLE "users" ADD COLUMN "noted_week" bigint;--> statement-breakpoint
ALTER TABLE "rule_offers" ADD COLUMN "kind" text collate "C" DEFAULT 'domain' NOT NULL;--> statement-breakpoint
ALTER TABLE "rule_offers" ADD COLUMN "evidence" text collate "C";--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "rejected" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "undone" text collate "C";--> statement-breakpoint
ALTER TABLE "api_tokens" ADD COLUMN "for_assistant" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "memos" ADD COLUMN "delivery" text collate "C";--> statement-breakpoint
CREATE UNIQUE INDEX "learners_bucket" ON "learners" USING btree ("workspace_id","bucket","noun");--> statement-breakpoint
CREATE UNIQUE INDEX "past_readings_workflow" ON "past_readings" USING btree ("workflow_id");--> statement-breakpoint
CREATE INDEX "past_readings_due" ON "past_readings" USING btree ("due_at");--> statement-breakpoint
CREATE INDEX "leftovers_due" ON "leftovers" USING btree ("due_at");--> statement-breakpoint
CREATE INDEX "claims_delivery" ON "claims" USING btree ("delivery") WHERE delivery is not null;--> statement-breakpoint
CREATE INDEX "outcomes_look" ON "outcomes" USING btree ("look_at") WHERE look_at is not null;--> statement-breakpoint
CREATE INDEX "outcomes_watched" ON "outcomes" USING btree ("owner_id","item_id") WHERE look_at is not null;--> statement-breakpoint
CREATE INDEX "outcomes_noticed" ON "outcomes" USING btree ("workflow_id","told_in") WHERE noticed is not null;--> statement-breakpoint
CREATE INDEX "outcomes_reversed" ON "outcomes" USING btree ("owner_id","item_id") WHERE noticed is not null;--> statement-breakpoint
CREATE INDEX "outbox_report" ON "outbox" USING btree ("report_of") WHERE report_of is not null;--> statement-breakpoint
CREATE INDEX "runs_root" ON "runs" USING btree ("root_run_id") WHERE root_run_id is not null;--> statement-breakpoint
CREATE INDEX "memos_delivery" ON "memos" USING btree ("delivery") WHERE delivery is not null;