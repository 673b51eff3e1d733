// What Zephyr's drivers use of the nRF9160 beyond Renode's models of the nRF52840: DPPI, pins that
// sense a level, and erasing flash. Every task finishes at once.
using System;
using System.Collections.Generic;
using System.Linq;
using Antmicro.Renode.Core;
using Antmicro.Renode.Core.Structure;
using Antmicro.Renode.Peripherals.Bus;
using Antmicro.Renode.Peripherals.SPI;
using Antmicro.Renode.Peripherals.UART;

namespace Antmicro.Renode.Peripherals.Nordic
{
    // The layout that all have in common. Other registers keep what is written to them.
    public class Plain : IDoubleWordPeripheral, IKnownSize
    {
        public Plain(IMachine machine)
        {
            this.machine = machine;
        }

        public virtual uint ReadDoubleWord(long offset)
        {
            return this[offset == IntenSet || offset == IntenClear ? Inten : offset];
        }

        public virtual void WriteDoubleWord(long offset, uint value)
        {
            lock(registers)
            {
                if(offset < Subscribe && value == 1)
                {
                    Start(offset);
                }
                else if(offset == IntenSet || offset == IntenClear)
                {
                    this[Inten] = offset == IntenSet ? this[Inten] | value : this[Inten] & ~value;
                }
                else
                {
                    this[offset] = value;
                }
                Update();
            }
        }

        public virtual void Reset()
        {
            Array.Clear(registers, 0, registers.Length);
            IRQ.Unset();
        }

        public long Size => 0x1000;

        public GPIO IRQ { get; } = new GPIO();

        protected virtual void Start(long task)
        {
        }

        // Zephyr connects an event only to a task of the same peripheral.
        protected void Raise(long eventOffset)
        {
            this[eventOffset] = 1;
            var channel = this[eventOffset + Subscribe];
            for(var task = 0; task < Subscribe && channel >> 31 != 0; task += 4)
            {
                if(this[task + Subscribe] == channel)
                {
                    Start(task);
                }
            }
        }

        protected void Update()
        {
            uint raised = 0;
            for(var n = 0; n < 32; n++)
            {
                raised |= (this[Events + 4 * n] & 1) << n;
            }
            IRQ.Set((raised & this[Inten]) != 0);
        }

        protected uint this[long offset]
        {
            get => registers[offset / 4];
            set => registers[offset / 4] = value;
        }

        protected readonly IMachine machine;
        protected readonly uint[] registers = new uint[0x400];

        protected const long Enable = 0x500;
        protected const long RxPointer = 0x534, RxCount = 0x538, RxAmount = 0x53C;
        protected const long TxPointer = 0x544, TxCount = 0x548, TxAmount = 0x54C;
        private const long Subscribe = 0x80, Events = 0x100;
        private const long Inten = 0x300, IntenSet = 0x304, IntenClear = 0x308;
    }

    public class Clock : Plain
    {
        public Clock(IMachine machine) : base(machine)
        {
        }

        protected override void Start(long task)
        {
            if(task == HighStart)
            {
                this[HighStatus] = Running | 1;
                Raise(HighStarted);
            }
            else if(task == LowStart)
            {
                this[LowStatus] = Running | this[LowSource];
                Raise(LowStarted);
            }
            else if(task == LowStop)
            {
                this[LowStatus] = 0;
            }
        }

        private const long HighStart = 0x000, LowStart = 0x008, LowStop = 0x00C;
        private const long HighStarted = 0x100, LowStarted = 0x104;
        private const long HighStatus = 0x40C, LowStatus = 0x418, LowSource = 0x518;
        private const uint Running = 1 << 16;
    }

    public class Uarte : Plain, IUART
    {
        public Uarte(IMachine machine) : base(machine)
        {
            // One character at a time, at the line's pace, as the drivers' buffers assume.
            line = new Timers.LimitTimer(machine.ClockSource, 1000000, this, "line", 1, eventEnabled: true);
            line.LimitReached += Receive;
        }

        public void WriteChar(byte value)
        {
            lock(registers)
            {
                incoming.Enqueue(value);
            }
            line.Limit = 10000000 / Math.Max(BaudRate, 9600);
            line.Enabled = true;
        }

        public event Action<byte> CharReceived;

        // The register holds 2^32 times the rate over 16 MHz, roughly.
        public uint BaudRate => (uint)(this[Baud] * 16000000UL >> 32);

        public Bits StopBits => Bits.One;

        public Parity ParityBit => Parity.None;

        protected override void Start(long task)
        {
            switch(task)
            {
            case StartRx:
                receiving = true;
                Raise(RxStarted);
                break;
            case StopRx:
                receiving = false;
                Raise(EndRx);
                Raise(RxTimeout);
                break;
            case StartTx:
                foreach(var value in machine.SystemBus.ReadBytes(this[TxPointer], (int)this[TxCount]))
                {
                    CharReceived?.Invoke(value);
                }
                this[TxAmount] = this[TxCount];
                Raise(TxStarted);
                Raise(EndTx);
                break;
            case StopTx:
                Raise(TxStopped);
                break;
            }
        }

        // The drivers ask for one byte at a time.
        private void Receive()
        {
            lock(registers)
            {
                if(receiving && this[Enable] != 0 && incoming.Count > 0)
                {
                    machine.SystemBus.WriteByte(this[RxPointer], incoming.Dequeue());
                    this[RxAmount] = 1;
                    receiving = false;
                    Raise(RxReady);
                    Raise(EndRx);
                    Update();
                }
                line.Enabled = incoming.Count > 0;
            }
        }

        private bool receiving;
        private readonly Queue<byte> incoming = new Queue<byte>();
        private readonly Timers.LimitTimer line;

        private const long StartRx = 0x000, StopRx = 0x004, StartTx = 0x008, StopTx = 0x00C;
        private const long RxReady = 0x108, EndRx = 0x110, EndTx = 0x120, RxTimeout = 0x144;
        private const long RxStarted = 0x14C, TxStarted = 0x150, TxStopped = 0x158, Baud = 0x524;
    }

    public class Spim : Plain, IRegisterablePeripheral<ISPIPeripheral, NullRegistrationPoint>
    {
        public Spim(IMachine machine) : base(machine)
        {
        }

        public void Register(ISPIPeripheral peripheral, NullRegistrationPoint point)
        {
            machine.RegisterAsAChildOf(this, device = peripheral, point);
        }

        public void Unregister(ISPIPeripheral peripheral)
        {
            machine.UnregisterAsAChildOf(this, peripheral);
            device = null;
        }

        protected override void Start(long task)
        {
            if(task == Stop)
            {
                Raise(Stopped);
            }
            if(task != Begin || this[Enable] == 0)
            {
                return;
            }
            var sent = machine.SystemBus.ReadBytes(this[TxPointer], (int)this[TxCount]);
            var received = new byte[Math.Max(this[TxCount], this[RxCount])];
            for(var i = 0; i < received.Length && device != null; i++)
            {
                received[i] = device.Transmit(i < sent.Length ? sent[i] : (byte)0xFF);
            }
            machine.SystemBus.WriteBytes(received.Take((int)this[RxCount]).ToArray(), this[RxPointer]);
            this[TxAmount] = this[TxCount];
            this[RxAmount] = this[RxCount];
            Raise(End);
        }

        private ISPIPeripheral device;

        private const long Begin = 0x010, Stop = 0x014, Stopped = 0x104, End = 0x118;
    }

    // Only its PORT event, which is how Zephyr interrupts on a level.
    public class Gpiote : Plain
    {
        public Gpiote(IMachine machine) : base(machine)
        {
        }

        public void Detect()
        {
            Raise(Port);
            Update();
        }

        private const long Port = 0x17C;
    }

    // Output 32 is high while any pin senses.
    public class Gpio : IDoubleWordPeripheral, IKnownSize, IGPIOReceiver, INumberedGPIOOutput
    {
        public Gpio(Gpiote gpiote)
        {
            this.gpiote = gpiote;
            Connections = Enumerable.Range(0, 33).ToDictionary(n => n, n => (IGPIO)new GPIO());
        }

        public uint ReadDoubleWord(long offset)
        {
            return offset >= Config ? config[(offset - Config) / 4]
                : offset == In ? levels : offset == Latch ? latch : offset <= OutClear ? driven : 0;
        }

        public void WriteDoubleWord(long offset, uint value)
        {
            if(offset >= Config)
            {
                config[(offset - Config) / 4] = value;
            }
            driven = offset == Out ? value : offset == OutSet ? driven | value : offset == OutClear ? driven & ~value : driven;
            latch &= offset == Latch ? ~value : ~0u;
            for(var pin = 0; pin < 32; pin++)
            {
                Connections[pin].Set((driven >> pin & 1) != 0);
            }
            Sense();
        }

        public void OnGPIO(int pin, bool high)
        {
            levels = levels & ~(1u << pin) | (high ? 1u : 0) << pin;
            Sense();
        }

        public void Reset()
        {
            Array.Clear(config, 0, config.Length);
            driven = latch = 0;
        }

        public long Size => 0x300;

        public IReadOnlyDictionary<int, IGPIO> Connections { get; }

        private void Sense()
        {
            uint met = 0;
            for(var pin = 0; pin < 32; pin++)
            {
                var connected = (config[pin] & Disconnected) == 0;
                var wanted = (levels >> pin & 1) != 0 ? SenseHigh : SenseLow;
                met |= (connected && (config[pin] & SenseLow) == wanted ? 1u : 0) << pin;
            }
            latch |= met;
            if(met != 0 && !detected)
            {
                gpiote.Detect();
            }
            detected = met != 0;
            Connections[32].Set(config.Any(value => (value & SenseLow) != 0));
        }

        private uint driven, levels, latch;
        private bool detected;
        private readonly uint[] config = new uint[32];
        private readonly Gpiote gpiote;

        private const long Out = 0x04, OutSet = 0x08, OutClear = 0x0C, In = 0x10, Latch = 0x20, Config = 0x200;
        private const uint Disconnected = 2, SenseHigh = 2 << 16, SenseLow = 3 << 16;
    }

    // Flash is plain memory here. While erasing is enabled, a write to a page's first word erases it.
    public class Nvmc : Plain
    {
        public Nvmc(IMachine machine) : base(machine)
        {
        }

        public override uint ReadDoubleWord(long offset)
        {
            return offset == Ready || offset == ReadyNext ? 1 : base.ReadDoubleWord(offset);
        }

        // Renode does not report writes to memory, so that word is compared before and after. A page
        // whose first word was all ones already is missed.
        public override void WriteDoubleWord(long offset, uint value)
        {
            var bus = machine.SystemBus;
            var erases = offset == Mode && (value == Erasing || this[Mode] == Erasing);
            for(ulong page = 0; erases && page < Pages; page++)
            {
                var address = page * PageBytes;
                if(this[Mode] == Erasing && bus.ReadDoubleWord(address) != firstWords[page])
                {
                    bus.WriteBytes(Enumerable.Repeat((byte)0xFF, PageBytes).ToArray(), address);
                }
                firstWords[page] = bus.ReadDoubleWord(address);
            }
            base.WriteDoubleWord(offset, value);
        }

        private readonly uint[] firstWords = new uint[Pages];

        private const long Ready = 0x400, ReadyNext = 0x408, Mode = 0x504;
        private const int Erasing = 2, Pages = 256, PageBytes = 4096;
    }
}
