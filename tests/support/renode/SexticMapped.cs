// The Verilated accelerator on Renode's system bus, through hw/sim/harness.cpp.
using System;
using System.Runtime.InteropServices;
using Antmicro.Renode.Core;
using Antmicro.Renode.Logging;
using Antmicro.Renode.Peripherals.Bus;
using Antmicro.Renode.Peripherals.Timers;

namespace Antmicro.Renode.Peripherals.Miscellaneous
{
    public class SexticMapped : IDoubleWordPeripheral, IKnownSize
    {
        public SexticMapped(IMachine machine, uint megahertz)
        {
            this.machine = machine;
            this.megahertz = megahertz;
            looking = new LimitTimer(machine.ClockSource, LookHz, this, "looking", 1, eventEnabled: true);
            looking.LimitReached += () =>
            {
                var before = IRQ.IsSet;
                IRQ.Set(harness_irq(harness, Cycle) != 0);
                Interrupts += IRQ.IsSet && !before ? 1 : 0;
                looking.Enabled = ++looks < MostLooks;
            };
        }

        public uint ReadDoubleWord(long offset) => Access(offset, 0, 0);

        public void WriteDoubleWord(long offset, uint value) => Access(offset, 1, value);

        public void Reset() => harness_reset(harness);

        public long Size => 0x1000;

        public GPIO IRQ { get; } = new GPIO();

        // Those that came between accesses.
        public int Interrupts { get; set; }

        private uint Access(long offset, int write, uint value)
        {
            var result = harness_transfer(harness, Cycle, (uint)offset, write, value);
            if(result.Error != 0 || result.Hung != 0)
            {
                this.Log(LogLevel.Error, "The bus faults at offset 0x{0:X}", offset);
            }
            IRQ.Set(harness_irq(harness, 0) != 0);
            if(looks != 0)
            {
                looks = 0;
                looking.Enabled = true;
            }
            return result.Data;
        }

        private ulong Cycle => (ulong)machine.ElapsedVirtualTime.TimeElapsed.TotalMicroseconds * megahertz;

        [DllImport(Library)]
        private static extern IntPtr harness_open(IntPtr trace);

        [DllImport(Library)]
        private static extern void harness_reset(IntPtr harness);

        [DllImport(Library)]
        private static extern Transfer harness_transfer(IntPtr harness, ulong cycle, uint offset, int write, uint data);

        [DllImport(Library)]
        private static extern int harness_irq(IntPtr harness, ulong cycle);

        private int looks = MostLooks;
        private readonly IntPtr harness = harness_open(IntPtr.Zero);
        private readonly IMachine machine;
        private readonly uint megahertz;
        private readonly LimitTimer looking;

        private const string Library = "harness.so";
        // After each access, the interrupt is watched for 50 ms.
        private const int LookHz = 20000;
        private const int MostLooks = 1000;

        [StructLayout(LayoutKind.Sequential)]
        private struct Transfer
        {
            public uint Data, Cycles;
            public byte Error, Hung;
        }
    }
}
