const PAGE_BYTES = 65_536;
/** A kernel's loops may read and write this far past the end of an array. */
const SLACK_BYTES = 256;

/** The functions of a kernel, whose source says what their numbers are, and its memory as each type. */
export type Kernel<Name extends string> = Readonly<Record<Name, (...numbers: number[]) => number>> & {
  readonly memory: WebAssembly.Memory;
  readonly integers: Int16Array;
  readonly floats: Float32Array;
  readonly doubles: Float64Array;
};

/** Gives a function that returns the kernel with room for so many floats. It is compiled when first asked for. */
export function defineKernel<Name extends string>(base64: string): (floats: number) => Kernel<Name> {
  let kernel: Kernel<Name> | undefined;
  return (floats) => {
    const bytes = 4 * floats + SLACK_BYTES;
    if (kernel && bytes <= kernel.floats.byteLength) return kernel;
    const exports = kernel ?? new WebAssembly.Instance(new WebAssembly.Module(Buffer.from(base64, 'base64'))).exports;
    const memory = exports.memory as WebAssembly.Memory;
    if (bytes > memory.buffer.byteLength) memory.grow(Math.ceil((bytes - memory.buffer.byteLength) / PAGE_BYTES));
    const { buffer } = memory;
    const views = {
      integers: new Int16Array(buffer),
      floats: new Float32Array(buffer),
      doubles: new Float64Array(buffer),
    };
    kernel = { ...exports, ...views } as Kernel<Name>;
    return kernel;
  };
}
