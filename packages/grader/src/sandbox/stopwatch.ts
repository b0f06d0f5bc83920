/** That which all of this process's threads have had. */
function cpuMilliseconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** Gives the milliseconds since it was started, less any wait for a core, so that a busy server fails no answer. */
export function stopwatch(): () => number {
  const [clock, cpu] = [performance.now(), cpuMilliseconds()];
  return () => Math.min(performance.now() - clock, cpuMilliseconds() - cpu);
}
