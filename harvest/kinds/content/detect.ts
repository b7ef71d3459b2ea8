import path from 'node:path';
import type { Detector, History } from '../detector';
import { detectMovedPaths } from '../moved-paths';
import { instructionFiles } from '../statements';
import { docsOf, isDatedRecord } from './docs';

/** The docs that speak of today. Instructions are audited by `loop`. */
function livingDocs({ pantry }: History, project: string): string[] {
  const audited = instructionFiles(pantry, project);
  const docs = (docsOf(pantry, project) ?? []).filter((doc) => !isDatedRecord(doc));
  return docs.map((doc) => path.join(project, doc.path)).filter((file) => !audited.includes(file));
}

export const detect: Detector = (history) => detectMovedPaths(history, (project) => livingDocs(history, project));
