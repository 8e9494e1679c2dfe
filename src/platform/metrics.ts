import { readdir } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';
import type { CounterConfiguration, GaugeConfiguration, HistogramConfiguration } from 'prom-client';

/** How long a scrape waits for a reading before it makes do with the one before. */
const READING_WAIT_MS = 1000;

/** prom-client reads these by walking every socket, which holds up play for tens of milliseconds on a full pod. */
const SLOW_DEFAULTS = [
  'nodejs_active_handles',
  'nodejs_active_handles_total',
  'nodejs_active_resources',
  'nodejs_active_resources_total',
  'process_open_fds',
];

/** The metrics of one app. Several apps may share a process, so nothing is in the global registry. */
export class Metrics {
  private readonly registry = new Registry();
  readonly contentType: string = this.registry.contentType;

  counter<Label extends string = never>(configuration: CounterConfiguration<Label>): Counter<Label> {
    return new Counter({ ...configuration, registers: [this.registry] });
  }

  gauge<Label extends string = never>(configuration: GaugeConfiguration<Label>): Gauge<Label> {
    return new Gauge({ ...configuration, registers: [this.registry] });
  }

  histogram<Label extends string = never>(configuration: HistogramConfiguration<Label>): Histogram<Label> {
    return new Histogram({ ...configuration, registers: [this.registry] });
  }

  /** A gauge that is read at each scrape. Metrics matter most in an outage, so a read cannot fail the scrape. */
  reading(name: string, help: string, read: () => number | Promise<number>): void {
    let underWay: Promise<void> | undefined;
    const gauge: Gauge = this.gauge({
      name,
      help,
      collect: () => {
        underWay ??= Promise.resolve()
          .then(async () => gauge.set(await read()))
          .catch(() => undefined)
          .finally(() => (underWay = undefined));
        return Promise.race([underWay, sleep(READING_WAIT_MS, undefined, { ref: false })]);
      },
    });
  }

  /** Adds CPU, memory and event-loop figures. Their observers last as long as the process. */
  includeProcess(): void {
    collectDefaultMetrics({ register: this.registry });
    for (const name of SLOW_DEFAULTS) this.registry.removeSingleMetric(name);
    if (process.platform !== 'linux') return;
    this.reading(
      'process_open_fds',
      'Number of open file descriptors.',
      async () => (await readdir('/proc/self/fd')).length - 1,
    );
  }

  render(): Promise<string> {
    return this.registry.metrics();
  }
}
