// The UICR of an nRF91. It is flash: a write only clears bits, and only while the NVMC allows it.
using System.Linq;
using Antmicro.Renode.Core;
using Antmicro.Renode.Logging;
using Antmicro.Renode.Peripherals.Bus;

namespace Antmicro.Renode.Peripherals.Nordic
{
    public class Uicr : IDoubleWordPeripheral, IKnownSize
    {
        public Uicr(IMachine machine)
        {
            this.machine = machine;
            Erase();
        }

        public uint ReadDoubleWord(long offset) => words[offset / 4];

        public void WriteDoubleWord(long offset, uint value)
        {
            if(machine.SystemBus.ReadDoubleWord(NvmcConfig) != WriteEnabled)
            {
                this.Log(LogLevel.Error, "The NVMC does not allow this write");
            }
            else if(!Stuck)
            {
                words[offset / 4] &= value;
            }
        }

        public void Reset() => Resets++;

        // For the tests, as a debug probe would do it.
        public void Erase() => words = Enumerable.Repeat(uint.MaxValue, 0x400).ToArray();

        public void Program(long offset, uint value) => words[offset / 4] &= value;

        public uint Resets { get; set; }

        public bool Stuck { get; set; }

        public long Size => 0x1000;

        private uint[] words;
        private readonly IMachine machine;

        private const ulong NvmcConfig = 0x50039504;
        private const uint WriteEnabled = 1;
    }
}
