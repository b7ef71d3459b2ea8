import type { Command } from 'commander';
import { defineAccept, defineBlock, defineReopen } from '../task/block';
import { defineHandoff, defineResume } from '../task/handoff';
import { defineList, defineLog } from '../task/list';
import { defineReport, defineReview } from '../task/report';
import { defineStart } from '../task/start';
import { defineVerify } from '../task/verify';

export function define(task: Command): void {
  defineStart(task);
  defineVerify(task);
  defineHandoff(task);
  defineResume(task);
  defineReport(task);
  defineReview(task);
  defineBlock(task);
  defineReopen(task);
  defineAccept(task);
  defineList(task);
  defineLog(task);
}
