// The Verilated accelerator on Renode's SPI bus, through hw/sim/pins.cpp.
//
// Following Renode's clock would mean simulating every idle second. So its time passes during
// transfers, a little between them, and for as long as the processor listens to its interrupt.
using System;
using System.Runtime.InteropServices;
using Antmicro.Renode.Core;
using Antmicro.Renode.Peripherals.Timers;

namespace Antmicro.Renode.Peripherals.SPI
{
    public class SexticFpga : ISPIPeripheral, IGPIOReceiver
    {
        public SexticFpga(IMachine machine)
        {
            waiting = new LimitTimer(machine.ClockSource, StepHz, this, "waiting", 1, eventEnabled: true);
            waiting.LimitReached += () =>
            {
                var before = IRQ.IsSet;
                Step();
                Interrupts += IRQ.IsSet && !before ? 1 : 0;
            };
        }

        public void OnGPIO(int number, bool high)
        {
            if(number == ListeningInput)
            {
                waiting.Enabled = high;
                return;
            }
            Transfers += high ? 0 : 1;
            pins_spi_select(pins, high ? 0 : 1);
            if(high)
            {
                Step();
            }
        }

        public byte Transmit(byte sent)
        {
            byte received = 0;
            if(!IsCut)
            {
                pins_spi_shift(pins, ref sent, out received, (UIntPtr)1);
            }
            return received;
        }

        public void FinishTransmission()
        {
        }

        public void Reset()
        {
            pins_reset(pins);
            CutAfter = limit = int.MaxValue;
        }

        public void StartCounting()
        {
            Transfers = 0;
            limit = CutAfter;
        }

        public GPIO IRQ { get; } = new GPIO();

        public int Transfers { get; private set; }

        // Those that came while the processor waited.
        public int Interrupts { get; set; }

        // This many transfers after the next StartCounting, its outputs go low and stay so until Reset.
        public int CutAfter { get; set; } = int.MaxValue;

        private void Step()
        {
            if(!IsCut)
            {
                pins_run_until(pins, pins_run_until(pins, 0) + 1000000000000 / StepHz);
            }
            IRQ.Set(!IsCut && pins_irq(pins) != 0);
        }

        private bool IsCut => Transfers > limit;

        [DllImport(Library)]
        private static extern IntPtr pins_open(uint coreHz, uint spiHz, uint baud, IntPtr trace);

        [DllImport(Library)]
        private static extern void pins_reset(IntPtr pins);

        [DllImport(Library)]
        private static extern ulong pins_run_until(IntPtr pins, ulong picoseconds);

        [DllImport(Library)]
        private static extern int pins_irq(IntPtr pins);

        [DllImport(Library)]
        private static extern void pins_spi_select(IntPtr pins, int selected);

        [DllImport(Library)]
        private static extern void pins_spi_shift(IntPtr pins, ref byte sent, out byte received, UIntPtr count);

        private int limit = int.MaxValue;
        private readonly IntPtr pins = pins_open(60000000, 8000000, 1000000, IntPtr.Zero);
        private readonly LimitTimer waiting;

        private const string Library = "harness.so";
        private const int ListeningInput = 1; // and input 0 is the chip select
        private const int StepHz = 100000;
    }
}
