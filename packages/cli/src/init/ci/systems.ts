// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are GitHub's expressions
import { dirname } from 'node:path/posix';
import { indent } from '@hotato/base';
import { listSetUpSteps, toWorkflow } from '../workflow.js';
import type { CiJob } from './job.js';

interface System {
  /** From the top of the repository. Where several workflows can stand side by side, `suffix` tells them apart. */
  path(suffix: string): string;
  render(job: CiJob): string;
  /** What begins a comment, if not `#`. */
  readonly comment?: string;
  /** How the job joins a pipeline that is there already. */
  readonly merging: string;
  /** What makes a failure stop a merge. */
  readonly gating: string;
}

const VERIFY = 'Verify the contracts and fixtures';

function toYaml(pipeline: object): string {
  const { stringify }: typeof import('yaml') = require('yaml');
  return stringify(pipeline, { lineWidth: 0 });
}

const github: System = {
  path: (suffix) => `.github/workflows/hotato${suffix}.yml`,
  merging: 'Add its last two steps to your job, or save it under another name',
  gating: 'make the job a required check',
  render: ({ name, install, verify, junit }) =>
    toYaml(
      toWorkflow(`Voice tests (${name})`, name, [
        ...listSetUpSteps(),
        ...install.map((run) => ({ run })),
        { name: VERIFY, run: verify },
        { if: '${{ !cancelled() }}', uses: 'actions/upload-artifact@v4', with: { name: `${name}-junit`, path: junit } },
      ]),
    ),
};

const gitlab: System = {
  path: () => '.gitlab-ci.yml',
  merging: 'Add this job to it, with one of your stages if you have none named "test"',
  gating: 'turn on "Pipelines must succeed" for merge requests',
  render: ({ name, nodeVersion, install, verify, junit }) =>
    toYaml({
      [name]: {
        image: `node:${nodeVersion}`,
        script: [...install, verify],
        artifacts: { when: 'always', reports: { junit } },
      },
    }),
};

const azure: System = {
  path: () => 'azure-pipelines.yml',
  merging: 'Add this job to its "jobs"',
  gating: 'require the pipeline in a branch policy',
  render: ({ name, nodeVersion, install, verify, junit }) =>
    toYaml({
      jobs: [
        {
          job: name.replaceAll('-', '_'),
          pool: { vmImage: 'ubuntu-latest' },
          timeoutInMinutes: 15,
          // A script of several lines would go on after one that fails, so each line is a step.
          steps: [
            { task: 'UseNode@1', inputs: { version: `${nodeVersion}.x` } },
            ...install.map((bash) => ({ bash })),
            { bash: verify, displayName: VERIFY },
            {
              task: 'PublishTestResults@2',
              condition: 'succeededOrFailed()',
              inputs: { testResultsFormat: 'JUnit', testResultsFiles: junit },
            },
          ],
        },
      ],
    }),
};

const circleci: System = {
  path: () => '.circleci/config.yml',
  merging: 'Add this job to its "jobs", and name the job in a workflow',
  gating: 'make the job a required check',
  render: ({ name, nodeVersion, install, verify, junit }) =>
    toYaml({
      version: 2.1,
      jobs: {
        [name]: {
          docker: [{ image: `node:${nodeVersion}` }],
          steps: [
            'checkout',
            ...install.map((run) => ({ run })),
            { run: { name: VERIFY, command: verify } },
            { store_test_results: { path: dirname(junit) } },
          ],
        },
      },
      workflows: { [name]: { jobs: [name] } },
    }),
};

/** Jenkins runs a container as a user with no home, who can install nothing. */
const OWN_HOME = ['export HOME="$(mktemp -d)"', 'export npm_config_prefix="$HOME" PATH="$HOME/bin:$PATH"'];

const escapeGroovy = (text: string): string => text.replace(/[\\']/g, '\\$&');

const jenkins: System = {
  path: () => 'Jenkinsfile',
  comment: '//',
  merging: 'Add this stage to its "stages"',
  gating: 'require the build before a merge. It needs the Docker Pipeline and JUnit plugins',
  render: ({ name, nodeVersion, install, verify, junit }) => `pipeline {
  agent none
  stages {
    stage('${name}') {
      agent { docker { image 'node:${nodeVersion}' } }
      steps {
        sh '''
${indent(escapeGroovy([...OWN_HOME, ...install, verify].join('\n')), ' '.repeat(10))}
        '''
      }
      post {
        always { junit '${escapeGroovy(junit)}' }
      }
    }
  }
}
`,
};

export const SYSTEMS = { github, gitlab, jenkins, azure, circleci } as const;
