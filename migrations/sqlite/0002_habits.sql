CREATE TABLE `learners` (
	`id` text PRIMARY KEY NOT NULL,
	`workspace_id` text NOT NULL,
	`owner_id` text NOT NULL,
	`bucket` text NOT NULL,
	`noun` text NOT NULL,
	`revision` text NOT NULL,
	`state` text NOT NULL,
	`created_at` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `learners_bucket` ON `learners` (`workspace_id`,`bucket`,`noun`);--> statement-breakpoint
CREATE TABLE `past_readings` (
	`workflow_id` text NOT NULL,
	`owner_id` text NOT NULL,
	`bucket` text NOT NULL,
	`state` text,
	`failures` integer NOT NULL,
	`due_at` integer
);
--> statement-breakpoint
CREATE UNIQUE INDEX `past_readings_workflow` ON `past_readings` (`workflow_id`);--> statement-breakpoint
CREATE INDEX `past_readings_due` ON `past_readings` (`due_at`);--> statement-breakpoint
CREATE TABLE `leftovers` (
	`id` text PRIMARY KEY NOT NULL,
	`workspace_id` text NOT NULL,
	`owner_id` text NOT NULL,
	`workflow_id` text NOT NULL,
	`call` text NOT NULL,
	`due_at` integer NOT NULL,
	`created_at` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `leftovers_due` ON `leftovers` (`due_at`);--> statement-breakpoint
ALTER TABLE `claims` ADD `delivery` text;--> statement-breakpoint
CREATE INDEX `claims_delivery` ON `claims` (`delivery`) WHERE delivery is not null;--> statement-breakpoint
ALTER TABLE `outcomes` ADD `watch` text;--> statement-breakpoint
ALTER TABLE `outcomes` ADD `look_at` integer;--> statement-breakpoint
ALTER TABLE `outcomes` ADD `looked_at` integer;--> statement-breakpoint
ALTER TABLE `outcomes` ADD `noticed` text;--> statement-breakpoint
ALTER TABLE `outcomes` ADD `told_in` text;--> statement-breakpoint
CREATE INDEX `outcomes_look` ON `outcomes` (`look_at`) WHERE look_at is not null;--> statement-breakpoint
CREATE INDEX `outcomes_watched` ON `outcomes` (`owner_id`,`item_id`) WHERE look_at is not null;--> statement-breakpoint
CREATE INDEX `outcomes_noticed` ON `outcomes` (`workflow_id`,`told_in`) WHERE noticed is not null;--> statement-breakpoint
CREATE INDEX `outcomes_reversed` ON `outcomes` (`owner_id`,`item_id`) WHERE noticed is not null;--> statement-breakpoint
ALTER TABLE `outbox` ADD `report_of` text;--> statement-breakpoint
CREATE INDEX `outbox_report` ON `outbox` (`report_of`) WHERE report_of is not null;--> statement-breakpoint
ALTER TABLE `users` ADD `zone_set_by` text;--> statement-breakpoint
ALTER TABLE `users` ADD `weekly_note` integer DEFAULT true NOT NULL;--> statement-breakpoint
ALTER TABLE `users` ADD `noted_week` integer;--> statement-breakpoint
ALTER TABLE `rule_offers` ADD `kind` text DEFAULT 'domain' NOT NULL;--> statement-breakpoint
ALTER TABLE `rule_offers` ADD `evidence` text;--> statement-breakpoint
ALTER TABLE `runs` ADD `rejected` integer DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE `runs` ADD `undone` text;--> statement-breakpoint
CREATE INDEX `runs_root` ON `runs` (`root_run_id`) WHERE root_run_id is not null;--> statement-breakpoint
ALTER TABLE `api_tokens` ADD `for_assistant` integer DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE `memos` ADD `delivery` text;--> statement-breakpoint
CREATE INDEX `memos_delivery` ON `memos` (`delivery`) WHERE delivery is not null;