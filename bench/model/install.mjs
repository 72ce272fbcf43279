import { existsSync, mkdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { fail, onPath, succeeds } from '../../scripts/setup-tools.mjs';

const here = fileURLToPath(new URL('.', import.meta.url));
const home = join(here, 'installed');
const isWindows = process.platform === 'win32';
/** Standard output is kept for the tables. */
const run = (command, ...args) => succeeds(command, args, { stdio: ['ignore', process.stderr, process.stderr] });

/** The path of llama-server: the one on PATH, or else conda-forge's. */
export function getLlamaServer() {
  const prefix = join(home, 'llama.cpp');
  const own = join(prefix, isWindows ? 'Library/bin/llama-server.exe' : 'bin/llama-server');
  const found = onPath('llama-server') ?? onPath('llama-server.exe') ?? (existsSync(own) ? own : undefined);
  if (found) return found;
  const conda = ['micromamba', 'mamba', 'conda'].map(onPath).find(Boolean);
  if (!conda)
    fail('llama-server is not on PATH. Install llama.cpp, or micromamba, which then gets it from conda-forge.');
  if (!run(conda, 'create', '--yes', '--quiet', '--prefix', prefix, '--channel', 'conda-forge', 'llama.cpp=*=cpu*'))
    fail('llama.cpp could not be installed from conda-forge.');
  return own;
}

/** The path of a Hugging Face model as a GGUF file. It is downloaded and converted once. */
export function getWeights(name) {
  if (!/^\w[\w.-]*\/\w[\w.-]*$/.test(name))
    fail(`--model is ${name}, but must be a name on Hugging Face, such as ibm-granite/granite-3.3-2b-instruct.`);
  const [owner, model] = name.split('/');
  const file = join(home, owner, `${model}.gguf`);
  if (existsSync(file)) return file;
  mkdirSync(join(home, owner), { recursive: true });
  const venv = join(home, 'python');
  const python = join(venv, isWindows ? 'Scripts/python' : 'bin/python');
  const hasPackages =
    run(process.env.PYTHON || 'python3', '-m', 'venv', venv) &&
    run(python, '-m', 'pip', 'install', '--quiet', 'gguf~=0.19.0', 'huggingface_hub');
  if (!hasPackages) fail('The converter could not be installed. It needs Python 3.10 or later, with venv.');
  if (!run(python, join(here, 'to-gguf.py'), name, `${file}.part`))
    fail(`${name} could not be downloaded and converted.`);
  renameSync(`${file}.part`, file);
  return file;
}
